package dev.personaunit.llm.internal.call;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Prompts;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.Message;
import dev.personaunit.llm.internal.TypedModel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The one or two tries of a call. A second try must not buy a valid reply by leaving things out: a judge that lists
 * fewer claims makes the subject look better.
 */
final class Tries<T> {
    private static final Pattern LIST = Pattern.compile("\"type\"\\s*:\\s*\"array\"");

    record Accepted<T>(LlmReply reply, T value) {}

    private final Llm llm;
    private final TypedRequest<T> ask;

    private boolean triedAgain;

    Tries(Llm llm, TypedRequest<T> ask) {
        this.llm = llm;
        this.ask = ask;
    }

    /** Sends the request on its way to the model, and once more with the reason if the reply is invalid. */
    Accepted<T> send(Function<LlmRequest, LlmReply> model) {
        LlmReply first = answer(model.apply(ask.request()));
        try {
            return new Accepted<>(first, ask.reader().apply(first));
        } catch (InvalidReplyException invalid) {
            if (llm instanceof TypedModel) {
                throw LlmException.ofCall("an invalid verdict: " + invalid.reason());
            }
            // A list that was too long for the limit can only be made to fit by shortening it, and nobody knows how
            // long it should have been. A single verdict is whole or invalid.
            if (first.finish() == LlmReply.Finish.CUT_OFF && asksForList()) {
                throw LlmException.ofCall("its list was truncated at the output limit, and a second try could only"
                        + " leave entries out. Raise its maxTokens. It said: " + Text.excerpt(first.text(), 160));
            }
            triedAgain = true;
            Accepted<T> second = readSecond(answer(model.apply(correction(first, invalid))));
            requireNoLoss(first, second);
            return second;
        }
    }

    private LlmRequest correction(LlmReply first, InvalidReplyException invalid) {
        List<Message> messages = new ArrayList<>(ask.request().messages());
        messages.add(Message.assistant(first.text().isBlank() ? "(no text)" : first.text()));
        messages.add(Message.user(Prompts.DEFAULTS.render("invalid-reply", Map.of("reason", invalid.reason()))));
        LlmRequest again = LlmRequest.of(messages);
        return ask.request().jsonSchema().map(again::withJsonSchema).orElse(again);
    }

    private Accepted<T> readSecond(LlmReply second) {
        try {
            return new Accepted<>(second, ask.reader().apply(second));
        } catch (InvalidReplyException stillInvalid) {
            throw LlmException.ofCall("an invalid reply, twice: " + stillInvalid.reason()
                    + (second.finish() == LlmReply.Finish.CUT_OFF ? " Raise its maxTokens." : "") + " It said: "
                    + Text.excerpt(second.text(), 160));
        }
    }

    private void requireNoLoss(LlmReply first, Accepted<T> second) {
        long before = asksForList() ? soundEntries(first) : 0;
        long after = before == 0 ? 0 : soundEntries(second.reply());
        if (after < before) {
            throw LlmException.ofCall("its first reply was invalid, and its second has only " + after
                    + " entries where the first had " + before + " sound ones.");
        }
        ask.loss().apply(first, second.value()).ifPresent(loss -> {
            throw LlmException.ofCall("its first reply was invalid, and its second " + loss);
        });
    }

    private static LlmReply answer(@Nullable LlmReply reply) {
        if (reply == null) {
            throw LlmException.ofCall("null in place of a reply.");
        }
        if (reply.text().isBlank() && reply.finish() != LlmReply.Finish.REFUSED) {
            throw LlmException.ofCall("an empty reply.");
        }
        return reply;
    }

    boolean triedAgain() {
        return triedAgain;
    }

    private boolean asksForList() {
        return ask.request().jsonSchema().filter(LIST.asPredicate()).isPresent();
    }

    /** The most entries in any list of the reply that the reader would accept alone. The JSON may break off. */
    private long soundEntries(LlmReply reply) {
        long most = 0;
        for (String field : listFields()) {
            // A list under its name, or else a bare one.
            Matcher start = Pattern.compile(
                            "(?:\"" + Pattern.quote(field) + "\"\\s*:|^(?:```\\w*)?)\\s*+(?=\\[)", Pattern.MULTILINE)
                    .matcher(reply.text());
            while (start.find()) {
                most = Math.max(
                        most,
                        entriesAt(reply.text(), start.end()).stream()
                                .filter(entry -> isSound(field, entry))
                                .count());
            }
        }
        return most;
    }

    private List<String> listFields() {
        JsonNode schema = ask.request().jsonSchema().flatMap(Json::parse).orElseThrow();
        return schema.path("properties").properties().stream()
                .filter(field -> field.getValue().path("type").asText().equals("array"))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static Set<JsonNode> entriesAt(String text, int start) {
        Set<JsonNode> entries = new HashSet<>();
        ObjectReader reader = Json.MAPPER.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
        try (JsonParser parser = reader.createParser(text.substring(start))) {
            parser.nextToken();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                entries.add(reader.readTree(parser));
            }
            return entries;
        } catch (IOException brokeOff) {
            return entries;
        }
    }

    private boolean isSound(String field, JsonNode entry) {
        try {
            return ask.reader().apply(LlmReply.of(Json.compact(Map.of(field, List.of(entry))))) != null;
        } catch (InvalidReplyException e) {
            return false;
        }
    }
}
