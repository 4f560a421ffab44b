package dev.personaunit.internal;

import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Text with {@code {{placeholders}}}. Values go in as they are, and are never expanded again. */
public record Template(String text) {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{\\s*(\\w+)\\s*}}");

    public Template {
        text = PLACEHOLDER.matcher(text.replace("\r\n", "\n").strip()).replaceAll("{{$1}}");
    }

    /** Approved runs and shards hold a hash of this, so its wording never changes. */
    String storedKey() {
        return "Template[text=" + text + "]";
    }

    public Set<String> placeholders() {
        return PLACEHOLDER
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Fills just what {@link #placeholders} finds. One without a value stays as it is. */
    public String render(Map<String, String> values) {
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(values.getOrDefault(match.group(1), match.group())));
    }
}
