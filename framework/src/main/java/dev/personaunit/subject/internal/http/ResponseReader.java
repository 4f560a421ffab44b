package dev.personaunit.subject.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.internal.http.HttpFailure;
import dev.personaunit.llm.internal.http.HttpReply;
import dev.personaunit.llm.internal.http.Secrets;
import dev.personaunit.subject.internal.http.HttpAssistant.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what a product answered. */
final class ResponseReader {
    /** As most streams, AG-UI and OpenAI's Responses API name a failure. */
    private static final Pattern FAILURE = Pattern.compile("(?i)error|run_error|response\\.(failed|error)");

    private ResponseReader() {}

    static String text(HttpReply response, Call call) {
        String type = response.header("content-type").orElse("").toLowerCase(Locale.ROOT);
        String pointer = call.reply();
        String text;
        if (type.startsWith("text/event-stream") || call.done() != null) {
            text = joinEvents(response, call);
        } else if (pointer == null) {
            text = requireNoError(response).body();
        } else {
            text = Json.orMissing(requireNoError(response).body()).at(pointer).textValue();
        }
        if (text == null || text.isBlank()) {
            throw unreadable(
                    response, pointer == null ? "the reply is empty" : "the response has no text at " + pointer);
        }
        return Secrets.answerMask(response.call()).apply(text);
    }

    static List<String> strings(HttpReply response, Call call) {
        String pointer = Objects.requireNonNullElse(call.reply(), "");
        JsonNode array = Json.orMissing(requireNoError(response).body()).at(pointer);
        List<String> strings = new ArrayList<>();
        array.forEach(element -> strings.add(element.textValue()));
        if (!array.isArray() || strings.contains(null)) {
            throw unreadable(
                    response, "the memories are no array of strings" + (pointer.isEmpty() ? "" : " at " + pointer));
        }
        return strings.stream().map(Secrets.answerMask(response.call())).toList();
    }

    /** One value, such as a count of pending writes, as text. */
    static String state(HttpReply response, Call call) {
        String body = requireNoError(response).body();
        JsonNode value = call.reply() == null
                ? TextNode.valueOf(body.strip())
                : Json.orMissing(body).at(call.reply());
        if (!value.isValueNode()) {
            throw unreadable(response, "the response has no single value at " + call.reply());
        }
        return Secrets.answerMask(response.call()).apply(value.asText());
    }

    /** A service may report a failure under HTTP 200, even beside a text that apologizes for it. */
    static HttpReply requireNoError(HttpReply response) {
        if (reportsError(Json.orMissing(response.body()))) {
            throw HttpFailure.retry("the response reports an error: " + response.quote(response.body()));
        }
        return response;
    }

    private static String joinEvents(HttpReply response, Call call) {
        List<ServerSentEvent> events = ServerSentEvent.parse(response.body());
        for (ServerSentEvent event : events) {
            if (FAILURE.matcher(event.name()).matches() || reportsError(Json.orMissing(event.data()))) {
                throw HttpFailure.retry("the stream reports an error: " + response.quote(event.data()));
            }
        }
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < events.size(); i++) {
            ServerSentEvent event = events.get(i);
            if (ends(event, call.done(), i == events.size() - 1)) {
                return text.toString();
            }
            text.append(piece(response, event, call.reply()));
        }
        throw HttpFailure.retry("the stream ended after " + events.size() + " events without "
                + (call.done() == null
                        ? "[DONE] or a done event. If the product ends its streams otherwise, set done."
                        : "the event " + call.done() + "."));
    }

    /** In a stream of plain text, "done" may be a word of the answer. It is the end only when nothing follows. */
    private static boolean ends(ServerSentEvent event, @Nullable String done, boolean last) {
        String mark = Objects.requireNonNullElse(done, "done");
        return event.name().equals(mark)
                || (last && event.data().equals(mark))
                || (event.data().strip().equals("[DONE]") && (done == null || done.equals("[DONE]")));
    }

    private static String piece(HttpReply response, ServerSentEvent event, @Nullable String pointer) {
        if (pointer == null) {
            return event.name().equals("ping") ? "" : event.data();
        }
        JsonNode data = Json.orMissing(event.data());
        JsonNode piece = data.at(pointer);
        boolean garbled = data.isMissingNode()
                && event.name().equals(ServerSentEvent.UNNAMED)
                && !event.data().isBlank();
        if (garbled || !(piece.isTextual() || piece.isNull() || piece.isMissingNode())) {
            throw HttpFailure.ofCall(
                    "an event is not JSON with text at " + pointer + ": " + response.quote(event.data()));
        }
        return piece.asText("");
    }

    private static boolean reportsError(JsonNode body) {
        return isSet(body.path("error"))
                || Stream.of("type", "event")
                        .anyMatch(kind ->
                                FAILURE.matcher(body.path(kind).asText()).matches());
    }

    /** Some services always send the field, and leave its parts empty or zero when all is well. */
    private static boolean isSet(JsonNode error) {
        for (JsonNode part : error) {
            if (isSet(part)) {
                return true;
            }
        }
        return error.booleanValue()
                || error.doubleValue() != 0
                || (error.isTextual() && !error.textValue().isBlank());
    }

    private static HttpFailure unreadable(HttpReply response, String fault) {
        return HttpFailure.ofCall(fault + ". Check reply against the response: " + response.quote(response.body()));
    }
}
