package dev.personaunit.llm.internal.call;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.internal.Reasoning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the one JSON object that a reply stands by, among prose, code fences and drafts. JSON is never repaired. */
public final class FinalJson {
    /** Other braces are prose: "the shape {quote, claim}". */
    private static final Pattern START = Pattern.compile("(?:\\[\\s*+)?\\{\\s*+(?:[\"'}]|\\w{1,30}+:|\\z)");

    private static final Pattern FENCE = Pattern.compile("\\A```(?:json)?|```\\z");
    /** Ends the words of a sentence that only shows what some JSON would look like. */
    private static final Pattern EXAMPLE = Pattern.compile(
            "(?i)\\b(?:would|if|example|e\\.g\\.|such as|like|format|shape|schema)(?!\\w)[^.!?:\\n]{0,40}\\z");

    private static final Pattern REVISION = Pattern.compile("(?i)\\b(?:on (?:reflection|second thoughts?)|correction"
            + "|(?:corrected|revised|final)(?: answer| verdict| version| json)?:|i was wrong|scratch that)");
    private static final Pattern DECORATION = Pattern.compile("\\A[\\s*(\\[]{1,4}|[\\s*)\\].!]{1,4}\\z");
    private static final int LEAD = 60;

    /** Text that sets out as JSON, with its value if it is valid. */
    private record Candidate(Optional<JsonNode> value, boolean example) {}

    private FinalJson() {}

    /** A label, letter or number as text, whether the model wrote {@code 1}, {@code "1"} or {@code "(B)."}. */
    public static String word(JsonNode value) {
        return DECORATION.matcher(value.asText("").strip()).replaceAll("");
    }

    /** All between a reply's outer braces, which edition 1 first took for its verdict, even in reasoning. */
    public static LlmReply atFaceValue(LlmReply reply) {
        int start = reply.text().indexOf('{');
        int end = reply.text().lastIndexOf('}');
        return start < 0 || end < start
                ? reply
                : LlmReply.of(reply.text().substring(start, end + 1)).withFinish(reply.finish());
    }

    public static JsonNode in(LlmReply reply, Optional<String> schema) {
        if (reply.finish() != LlmReply.Finish.COMPLETE) {
            throw new InvalidReplyException(
                    reply.finish() == LlmReply.Finish.CUT_OFF
                            ? "The reply was truncated at the output limit."
                            : "The reply is a refusal.");
        }
        String text = Reasoning.setAside(reply.text());
        List<Optional<JsonNode>> values = Json.parse(FENCE.matcher(text.strip()).replaceAll(""))
                .filter(JsonNode::isContainerNode)
                .map(whole -> List.of(Optional.of(whole)))
                .orElseGet(() -> standing(text));
        if (values.isEmpty()) {
            throw new InvalidReplyException("The reply holds no JSON object.");
        }
        List<JsonNode> objects = values.stream()
                .map(value -> value.flatMap(json -> asObject(json, schema))
                        .orElseThrow(() -> new InvalidReplyException("The reply is not one valid JSON object.")))
                .distinct()
                .toList();
        if (objects.size() > 1) {
            throw new InvalidReplyException("The reply holds JSON objects that differ. Give only the final one.");
        }
        return objects.get(0);
    }

    /** The JSON in a text, but for what the text takes back, or shows as an example before other JSON. */
    private static List<Optional<JsonNode>> standing(String text) {
        List<Candidate> candidates = new ArrayList<>();
        Matcher start = START.matcher(text);
        int end = 0;
        while (start.find(end)) {
            String before = text.substring(end, start.start());
            if (REVISION.matcher(before).find()) {
                candidates.clear();
            }
            end = endOfValue(text, start.start());
            String lead = before.substring(Math.max(0, before.length() - LEAD));
            candidates.add(new Candidate(
                    Json.parse(text.substring(start.start(), end)),
                    EXAMPLE.matcher(lead).find()));
        }
        if (REVISION.matcher(text.substring(end)).find()) {
            return List.of();
        }
        // The last one is never an example, since it may add what the first one lacks.
        return IntStream.range(0, candidates.size())
                .filter(i -> i == candidates.size() - 1 || !candidates.get(i).example())
                .mapToObj(i -> candidates.get(i).value())
                .toList();
    }

    /** By brackets alone, so that no part of an invalid value is taken for a value of its own. */
    private static int endOfValue(String text, int start) {
        int depth = 0;
        boolean inString = false;
        for (int at = start; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '\\') {
                at++;
            } else if (c == '"') {
                inString = !inString;
            } else if (!inString && (c == '{' || c == '[')) {
                depth++;
            } else if (!inString && (c == '}' || c == ']') && --depth == 0) {
                return at + 1;
            }
        }
        return text.length();
    }

    /** A list stands for the object that it holds alone, or for the object whose only property it would be. */
    private static Optional<JsonNode> asObject(JsonNode json, Optional<String> schema) {
        if (json.isObject()) {
            return Optional.of(json);
        }
        JsonNode required = schema.flatMap(Json::parse).orElseGet(Json::object).path("required");
        String first = required.path(0).asText();
        if (json.size() == 1
                && json.get(0).isObject()
                && (required.size() != 1 || json.get(0).has(first))) {
            return Optional.of(json.get(0));
        }
        return required.size() == 1 ? Optional.of(Json.object().set(first, json)) : Optional.empty();
    }
}
