package dev.personaunit.suite.internal;

import dev.personaunit.run.internal.PlanException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a suite is written.
 *
 * @param place its file or class, for messages
 * @param file null unless it is a suite file
 * @param tests null unless a test class runs it
 * @param formerName the name under which earlier releases stored it, if that was another
 * @param inputs the files that it names, as they were when it was read
 * @param parts the places of its benchmarks and gates, where those are known
 */
public record Origin(
        String place,
        @Nullable Path file,
        @Nullable TestSelector tests,
        @Nullable String formerName,
        List<Input> inputs,
        Map<Object, String> parts) {
    public static Origin plainJava(String name, List<Input> inputs) {
        return new Origin("Suite " + name, null, null, null, inputs, Map.of());
    }

    public static Origin ofFile(Path file, List<Input> inputs, Map<Object, String> parts) {
        return new Origin(file.toString(), file, null, null, inputs, parts);
    }

    /** The same suite file, run by a test class. */
    public Origin runBy(TestSelector selector) {
        return new Origin(place, file, selector, formerName, inputs, parts);
    }

    /** The same Java code, as a test class. */
    public Origin inClass(Class<?> type, TestSelector selector, @Nullable String former) {
        return new Origin(type.getName(), null, selector, former, inputs, parts);
    }

    String placeOf(RuntimeException mistake) {
        return mistake instanceof PlanException planning ? parts.getOrDefault(planning.culprit(), place) : place;
    }
}
