package dev.personaunit.internal;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The names that users type: their spelling, and what to say when one is unknown. */
public final class Names {
    private Names() {}

    /** {@code ZERO_SHOT} as {@code zero-shot}. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static <E extends Enum<E>> E parse(Class<E> type, String what, String name) {
        List<E> constants = List.of(type.getEnumConstants());
        return constants.stream()
                .filter(constant -> of(constant).equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        unknown(what, name, constants.stream().map(Names::of).toList())));
    }

    /** A suite's name without what tells the invocations of a parameterized class apart: {@code BotTest[2]}. */
    public static String withoutParameters(String suite) {
        return suite.replaceFirst("\\[.*]$", "");
    }

    /** Whether two names differ by no more than a slip of the fingers. */
    public static boolean isNear(String one, String other) {
        return new LevenshteinDistance(2).apply(one, other) >= 0;
    }

    /** Says that a name is unknown, and suggests the nearest one. */
    public static String unknown(String what, String name, Collection<String> known) {
        String typed = Text.excerpt(name, 80);
        ToIntFunction<String> distance = other -> LevenshteinDistance.getDefaultInstance()
                .apply(typed.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
        Set<String> sorted = new TreeSet<>(known);
        return "Unknown " + what + " '" + typed + "'."
                + sorted.stream()
                        .min(Comparator.comparingInt(distance))
                        .map(nearest -> " Did you mean '" + nearest + "'? Known: " + Text.some(sorted) + ".")
                        .orElse("");
    }
}
