package dev.personaunit.junit.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.suite.internal.RunOptions;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Which suite has run under each name in this JVM. A second one would write over the verdict of the first. */
public final class Owners {
    private static final Map<Path, String> BY_OUTPUT = new ConcurrentHashMap<>();

    private Owners() {}

    /** Throws if the name is another owner's. */
    public static void claim(String suite, String owner, RunOptions options) {
        String first = BY_OUTPUT.putIfAbsent(options.outputOf(suite), owner);
        if (first != null && !first.equals(owner)) {
            throw new PersonaUnitException("Two suites are named " + suite + ": " + first + " and " + owner
                    + ". They would share recordings and reports. Rename one.");
        }
    }

    public static boolean isClaimed(String suite, RunOptions options) {
        return BY_OUTPUT.containsKey(options.outputOf(suite));
    }
}
