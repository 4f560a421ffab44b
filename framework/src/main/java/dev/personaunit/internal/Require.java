package dev.personaunit.internal;

import java.util.List;
import java.util.Set;

/** Checks on what users configure. */
public final class Require {
    private Require() {}

    public static void that(boolean holds, String message) {
        if (!holds) {
            throw new IllegalArgumentException(message);
        }
    }

    public static int positive(String name, int value) {
        that(value >= 1, name + " must be at least 1, not " + value + ".");
        return value;
    }

    public static <T> List<T> distinct(String name, List<T> values) {
        if (values.isEmpty() || Set.copyOf(values).size() < values.size()) {
            throw new IllegalArgumentException(name + " must list at least one entry, and none twice.");
        }
        return List.copyOf(values);
    }
}
