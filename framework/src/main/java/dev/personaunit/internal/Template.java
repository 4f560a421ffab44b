package dev.personaunit.internal;

import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.text.StringSubstitutor;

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

    public String render(Map<String, String> values) {
        if (!text.contains("{{")) {
            return text;
        }
        return new StringSubstitutor(values, "{{", "}}", '\0')
                .setValueDelimiter(null)
                .setDisableSubstitutionInValues(true)
                .replace(text);
    }
}
