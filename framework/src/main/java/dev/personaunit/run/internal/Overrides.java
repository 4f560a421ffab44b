package dev.personaunit.run.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Names what a second call of a builder's method drops, where a reader could take the calls to add up. */
public final class Overrides {
    private final Map<String, List<?>> given = new HashMap<>();
    private final List<String> warnings = new ArrayList<>();

    /** Notes the values of one call, and returns them. */
    public <T> List<T> note(String method, List<T> values) {
        List<?> earlier = given.put(method, values);
        if (earlier != null && !values.containsAll(earlier)) {
            warnings.add(method + " was called again, so " + values + " replaced " + earlier
                    + ". To run them all, list them in one call.");
        }
        return values;
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }
}
