package dev.personaunit.suite.internal;

import dev.personaunit.internal.Folders;
import dev.personaunit.internal.Text;
import dev.personaunit.run.internal.PlanException;
import java.nio.file.Path;
import java.util.Map;

/**
 * Where a suite is written.
 *
 * @param place its file or class, for messages
 * @param rerun the command that runs it alone
 * @param parts the places of its benchmarks and gates, where those are known
 */
public record Origin(String place, String rerun, Map<Object, String> parts) {

    public Origin(String place, String rerun) {
        this(place, rerun, Map.of());
    }

    public Origin withParts(Map<Object, String> places) {
        return new Origin(place, rerun, places);
    }

    String placeOf(RuntimeException mistake) {
        return mistake instanceof PlanException planning ? parts.getOrDefault(planning.culprit(), place) : place;
    }

    public static Origin plainJava(String name) {
        return new Origin("Suite " + name, "run the program with");
    }

    public static Origin file(Path file) {
        String path = Folders.relative(Folders.module(), file);
        return new Origin(file.toString(), "mvn personaunit:run " + Text.shellWord("-Dpersonaunit.suite=" + path));
    }

    /** The command that has Surefire run these tests. */
    public static String surefire(String tests) {
        return "mvn test " + Text.shellWord("-Dtest=" + tests);
    }
}
