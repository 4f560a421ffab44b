package dev.personaunit.metric.internal;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One thing to evaluate, as known before any call.
 *
 * @param content a hash of what is asked, so that an edited item is not paired with its old self
 * @param cluster items that share this are not independent
 * @param tags its value in each dimension that results can be sliced by
 */
public record Item(String id, String content, String cluster, Map<String, String> tags) {
    private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}]+");

    /** What {@code personaunit.items} may call it: its id, or its persona's. */
    public Stream<String> names() {
        return Stream.of(id, tags.getOrDefault("persona", cluster));
    }

    public boolean isIn(Map<String, String> slice) {
        return slice.entrySet().stream().allMatch(part -> {
            String own = tags.get(part.getKey());
            return own != null && (own.equals(part.getValue()) || folded(own).equals(folded(part.getValue())));
        });
    }

    /** Values that differ only in case or spacing are one slice, or a gate on one would miss the other's items. */
    static String folded(String value) {
        return SPACE.matcher(value).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
