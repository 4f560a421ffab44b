package dev.personaunit.subject.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.internal.http.Url;
import dev.personaunit.subject.User;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values of one call. Filling is a single pass, so a value that looks like a placeholder stays text. */
record Placeholders(User user, String message) {
    static final List<String> NAMES = List.of("userId", "preferences", "facts", "message");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{ *([^{}\" ][^{}\"]*?) *}}");

    static List<String> in(String template) {
        return PLACEHOLDER
                .matcher(template)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    static void checkHeader(String name, String value) {
        if (!in(value).stream().allMatch("userId"::equals)) {
            throw new IllegalArgumentException(
                    "The header " + name + " may hold no placeholder but {{userId}}. Put the others in the body.");
        }
    }

    String fillText(String template) {
        return fill(template, UnaryOperator.identity());
    }

    String fillUrl(String template) {
        return fill(template, Url::encode);
    }

    JsonNode fillJson(JsonNode template) {
        if (template.isArray()) {
            ArrayNode array = Json.MAPPER.createArrayNode();
            template.forEach(element -> array.add(fillJson(element)));
            return array;
        }
        if (template.isObject()) {
            ObjectNode object = Json.object();
            template.properties().forEach(field -> object.set(fillText(field.getKey()), fillJson(field.getValue())));
            return object;
        }
        if (!template.isTextual()) {
            return template;
        }
        Matcher alone = PLACEHOLDER.matcher(template.textValue());
        if (alone.matches() && List.of("preferences", "facts").contains(alone.group(1))) {
            return Json.MAPPER.valueToTree(values(alone.group(1)));
        }
        return TextNode.valueOf(fillText(template.textValue()));
    }

    private String fill(String template, UnaryOperator<String> encoder) {
        return PLACEHOLDER
                .matcher(template)
                .replaceAll(
                        match -> Matcher.quoteReplacement(encoder.apply(String.join("\n", values(match.group(1))))));
    }

    private List<String> values(String name) {
        return switch (name) {
            case "userId" -> List.of(user.id());
            case "preferences" -> user.preferences();
            case "facts" -> user.facts();
            case "message" -> List.of(message);
            default -> throw new IllegalArgumentException("Unknown placeholder {{" + name + "}}.");
        };
    }
}
