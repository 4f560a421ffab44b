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
 * @param alias another name by which {@code personaunit.items} selects it, with all the items that share that name
 */
public record Item(String id, String content, String cluster, Map<String, String> tags, String alias) {
    private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}]+");

    public Item(String id, String content, String cluster, Map<String, String> tags) {
        this(id, content, cluster, tags, cluster);
    }

    public Stream<String> names() {
        return Stream.of(id, alias);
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
