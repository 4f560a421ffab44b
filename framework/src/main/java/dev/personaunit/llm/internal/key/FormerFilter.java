package dev.personaunit.llm.internal.key;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes keys' parts as release aaf672c did, only so that its recordings can be found. Never change it. */
public final class FormerFilter implements SecretFilter {
    private static final Pattern PAIR_NAME = Pattern.compile(
            "(?i).*(auth|key|token|secret|passw|pwd|credential|cookie|session|signature|jwt|bearer).*|sig|code|pass|");
    private static final Pattern PAIR_VALUE = Pattern.compile("(?i)(bearer|basic) .*");
    private static final Pattern MODEL_FIELD =
            Pattern.compile("(?i)(.*[_-])?(api[_-]?key|(secret|access)[_-]?key|secret|password"
                    + "|(access|auth|api|session|bearer)[_-]?token|authorization|authentication|credentials?)");
    private static final Pattern SERVICE_FIELD =
            Pattern.compile("(?i)(.*(api|access|auth)[_-]?(key|token))|token|.*secret|password|authorization");

    private static final Pattern VARIABLE = Pattern.compile("(?i).*(KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)(_?\\d+)?");

    private final Set<String> leftOut = new TreeSet<>();
    private final BiPredicate<String, JsonNode> isSecret;

    private FormerFilter(BiPredicate<String, JsonNode> isSecret) {
        this.isSecret = isSecret;
    }

    public static FormerFilter ofModel() {
        return new FormerFilter((name, value) -> MODEL_FIELD.matcher(name).matches());
    }

    public static FormerFilter ofService() {
        return new FormerFilter((name, value) -> value.isTextual()
                && SERVICE_FIELD.matcher(name).matches()
                && !value.textValue().contains("{{"));
    }

    /** Whether the value of this environment variable was replaced by its digest. */
    public static boolean digestsVariable(String name) {
        return VARIABLE.matcher(name).matches();
    }

    @Override
    public String pairs(Iterable<Map.Entry<String, String>> pairs) {
        List<String> parts = new ArrayList<>();
        for (Map.Entry<String, String> pair : pairs) {
            String name = pair.getKey().toLowerCase(Locale.ROOT);
            if (KeyFilter.isPublic(name)) {
                parts.add(name + "=" + pair.getValue());
            } else if (!PAIR_NAME.matcher(name).matches()
                    && !PAIR_VALUE.matcher(pair.getValue()).matches()
                    && !KeyFilter.isBookkeeping(name)) {
                parts.add(name + "=" + KeyFilter.digest(pair.getValue()));
            } else if (!name.isEmpty()) {
                leftOut.add(name);
            }
        }
        return parts.stream().sorted().collect(Collectors.joining("; "));
    }

    Set<String> leftOut() {
        return leftOut;
    }

    @Override
    public JsonNode body(JsonNode node) {
        if (node.isArray()) {
            ArrayNode copy = JsonNodeFactory.instance.arrayNode();
            node.forEach(element -> copy.add(body(element)));
            return copy;
        }
        if (!node.isObject()) {
            return node;
        }
        Set<String> names = new TreeSet<>();
        node.fieldNames().forEachRemaining(names::add);
        ObjectNode copy = JsonNodeFactory.instance.objectNode();
        for (String name : names) {
            if (isSecret.test(name, node.path(name))) {
                leftOut.add(name);
            } else {
                copy.set(name, body(node.path(name)));
            }
        }
        return copy;
    }
}
