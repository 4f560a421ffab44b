package dev.personaunit.subject.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.internal.http.Url;
import dev.personaunit.subject.User;
import dev.personaunit.subject.internal.Transcript;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values of one call. Filling is a single pass, so a value that looks like a placeholder stays text. */
record Placeholders(User user, String sessionId, String message) {
    static final List<String> NAMES = List.of("userId", "sessionId", "preferences", "facts", "history", "message");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{ *([^{}\" ][^{}\"]*?) *}}");

    static List<String> in(String template) {
        return PLACEHOLDER
                .matcher(template)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    static void checkHeader(String name, String value) {
        if (!in(value).stream().allMatch(List.of("userId", "sessionId")::contains)) {
            throw new IllegalArgumentException("The header " + name
                    + " may hold no placeholder but {{userId}} and {{sessionId}}. Put the others in the body.");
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
            for (JsonNode element : template) {
                // So that ["{{history}}", {role: user, ...}] is one list of messages.
                if (nameAlone(element).equals("history")) {
                    array.addAll(history());
                } else {
                    array.add(fillJson(element));
                }
            }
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
        String name = nameAlone(template);
        return switch (name) {
            case "history" -> history();
            case "preferences", "facts" -> Json.MAPPER.valueToTree(values(name));
            default -> TextNode.valueOf(fillText(template.textValue()));
        };
    }

    /** The placeholder that is all of this value, or an empty string. */
    private static String nameAlone(JsonNode value) {
        Matcher alone = PLACEHOLDER.matcher(value.asText());
        return alone.matches() ? alone.group(1) : "";
    }

    private ArrayNode history() {
        ArrayNode turns = Json.MAPPER.createArrayNode();
        user.history()
                .forEach(turn ->
                        turns.addObject().put("role", Transcript.role(turn)).put("content", turn.text()));
        return turns;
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
            case "sessionId" -> List.of(sessionId);
            case "preferences" -> user.preferences();
            case "facts" -> user.facts();
            case "history" -> List.of(Transcript.text(user.history()));
            case "message" -> List.of(message);
            default -> throw new IllegalArgumentException("Unknown placeholder {{" + name + "}}.");
        };
    }
}
