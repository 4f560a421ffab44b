package dev.personaunit.llm.internal.key;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.Message;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes the secrets out of a key that is already text: a product's request, or what an earlier release stored. */
public final class KeyText {
    private static final String BODY = " body=";
    private static final String NAME = "\\.(\\w++|\"(?:[^\"\\\\]|\\\\.)*+\")";
    private static final Pattern STEP = Pattern.compile(NAME);
    private static final Pattern LINE =
            Pattern.compile("(?<path>request(?:" + NAME + "|\\[\\d+])*+) [=+] (?<value>.*)", Pattern.DOTALL);

    private KeyText() {}

    /** A stored fingerprint, fit for a message. */
    public static String shown(String fingerprint) {
        KeyFilter filter = new KeyFilter();
        String clean = fingerprint(fingerprint, filter);
        return filter.hidden().isEmpty() ? fingerprint : clean;
    }

    /** A model's fingerprint, or any text that holds one. */
    public static String fingerprint(String text, KeyFilter filter) {
        int start = text.indexOf(BODY + "{");
        if (start < 0) {
            return text;
        }
        String rest = text.substring(start + BODY.length());
        try (JsonParser parser = Json.MAPPER.createParser(rest)) {
            JsonNode body = Json.MAPPER
                    .reader()
                    .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(parser);
            JsonNode kept = filter.body(body);
            return kept.equals(body)
                    ? text
                    : text.substring(0, start)
                            + (kept.isEmpty() ? "" : BODY + Json.compact(kept))
                            + rest.substring((int) parser.currentLocation().getCharOffset());
        } catch (IOException usersOwnText) {
            return text;
        }
    }

    /** A request to a recording endpoint, whose first message lists the fields. Any other request stays as it is. */
    public static LlmRequest request(LlmRequest request, KeyFilter filter) {
        Message first = request.messages().get(0);
        if (first.role() != Message.Role.SYSTEM
                || !first.text().startsWith("request.")
                || request.jsonSchema().isPresent()) {
            return request;
        }
        List<Message> messages = new ArrayList<>(request.messages());
        messages.set(
                0,
                Message.system(Stream.of(first.text().split("\n", -1))
                        .flatMap(line -> line(line, filter).stream())
                        .collect(Collectors.joining("\n"))));
        return LlmRequest.of(messages);
    }

    private static Optional<String> line(String line, KeyFilter filter) {
        Matcher parts = LINE.matcher(line);
        // The conversation is what is being tested, so all of it counts.
        if (!parts.matches() || line.startsWith("request.messages[")) {
            return Optional.of(line);
        }
        try {
            List<String> path = new ArrayList<>();
            for (Matcher step = STEP.matcher(parts.group("path")); step.find(); ) {
                String name = step.group(1);
                path.add(name.startsWith("\"") ? Json.MAPPER.readTree(name).asText() : name);
            }
            JsonNode value = Json.MAPPER.readTree(parts.group("value"));
            return filter.value(path, value)
                    .map(kept ->
                            kept.equals(value) ? line : line.substring(0, parts.start("value")) + Json.compact(kept));
        } catch (JsonProcessingException usersOwnText) {
            return Optional.of(line);
        }
    }
}
