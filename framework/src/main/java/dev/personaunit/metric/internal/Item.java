package dev.personaunit.metric.internal;

import java.util.Map;
import java.util.stream.Stream;

/**
 * One thing to evaluate, as known before any call.
 *
 * @param content a hash of what is asked, so that an edited item is not paired with its old self
 * @param cluster items that share this are not independent
 * @param tags its value in each dimension that results can be sliced by
 */
public record Item(String id, String content, String cluster, Map<String, String> tags) {

    /** What {@code personaunit.items} may call it: its id, or its persona's. */
    public Stream<String> names() {
        return Stream.of(id, tags.getOrDefault("persona", cluster));
    }

    public boolean isIn(Map<String, String> slice) {
        return tags.entrySet().containsAll(slice.entrySet());
    }
}
