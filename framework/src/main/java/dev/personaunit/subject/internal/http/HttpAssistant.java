package dev.personaunit.subject.internal.http;

import dev.personaunit.llm.internal.http.HttpCall;
import dev.personaunit.llm.internal.http.HttpOptions;
import dev.personaunit.llm.internal.key.Description;
import dev.personaunit.llm.internal.key.FormerFilter;
import dev.personaunit.llm.internal.key.SecretFilter;
import dev.personaunit.subject.Conversation;
import dev.personaunit.subject.MemoryAssistant;
import dev.personaunit.subject.User;
import dev.personaunit.subject.internal.Service;
import dev.personaunit.subject.internal.Transcript;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A product behind its own HTTP API. */
public final class HttpAssistant {

    /**
     * One request, with placeholders in its URL and body.
     *
     * @param body maps, lists and scalars, sent as JSON
     * @param reply a JSON Pointer into the response or each of its events; null for the whole
     * @param done the name or data of the event that ends a stream; null for {@code [DONE]} and {@code done}
     */
    public record Call(
            String method,
            String url,
            @Nullable Object body,
            @Nullable String reply,
            @Nullable String done) {

        public Call {
            method = method.toUpperCase(Locale.ROOT);
        }

        /** The URL and body may hold secrets. */
        @Override
        public String toString() {
            return method + " call";
        }
    }

    /**
     * How to wait for a store that writes in the background: a pause, or a call.
     *
     * @param until the call is repeated until its reply is this text; null to send it once
     */
    public record Settle(
            Duration pause, @Nullable Call call, @Nullable String until) {
        public static final Settle AT_ONCE = new Settle(Duration.ZERO, null, null);
    }

    /** The calls of a product. One that cannot be sent as written is an {@link IllegalArgumentException}. */
    public record Config(
            Call chat,
            @Nullable Call setUp,
            @Nullable Call tearDown,
            @Nullable Call memories,
            Settle settle,
            Map<String, String> headers,
            Duration timeout,
            int retries) {

        public Config {
            headers = Map.copyOf(headers);
            headers.forEach(HttpCall::checkHeader);
            headers.forEach(Placeholders::checkHeader);
            CallTemplate.check("", chat);
            CallTemplate.checkOther("setUp", setUp);
            CallTemplate.checkOther("tearDown", tearDown);
            CallTemplate.checkOther("memories", memories);
            CallTemplate.checkOther("settle", settle.call());
        }

        /** Whether the product is told this placeholder, named without braces, by the time that it answers. */
        public boolean uses(String placeholderName) {
            return CallTemplate.placeholders(chat).contains(placeholderName)
                    || (setUp != null && CallTemplate.placeholders(setUp).contains(placeholderName))
                    || isInHeaders(placeholderName);
        }

        /** A call that does not say whose it is, of a product that keeps something between calls. */
        public Optional<String> withoutUserId() {
            Map<String, @Nullable Call> calls = new LinkedHashMap<>();
            calls.put("setUp", setUp);
            calls.put("tearDown", tearDown);
            calls.put("memories", memories);
            if (isInHeaders("userId") || calls.values().stream().allMatch(Objects::isNull)) {
                return Optional.empty();
            }
            calls.put("chat", chat);
            return calls.entrySet().stream()
                    .filter(call -> call.getValue() != null
                            && !CallTemplate.placeholders(call.getValue()).contains("userId"))
                    .map(Map.Entry::getKey)
                    .findFirst();
        }

        Optional<String> whyNoSessions() {
            return Stream.of("userId", "sessionId")
                    .filter(name -> !CallTemplate.placeholders(chat).contains(name) && !isInHeaders(name))
                    .findFirst()
                    .map(name -> "Its request has no {{" + name
                            + "}}. Put {{userId}} and {{sessionId}} in its url, body or headers.")
                    .or(() -> withoutUserId()
                            .map(call ->
                                    "Its " + call + " call has no {{userId}}, so it would act on every user. Add it."));
        }

        private boolean isInHeaders(String placeholderName) {
            return headers.values().stream()
                    .anyMatch(value -> Placeholders.in(value).contains(placeholderName));
        }

        /** One line with all that shapes the answer, except the host and secrets. */
        public Description describe(Map<String, Boolean> inFingerprint) {
            return Description.of(inFingerprint, FormerFilter.ofService(), this::describe);
        }

        private String describe(SecretFilter filter) {
            String ofHeaders = filter.pairs(headers.entrySet());
            return "http " + CallTemplate.describe(chat, filter)
                    + (setUp == null ? "" : ", setUp " + CallTemplate.describe(setUp, filter))
                    + (memories == null ? "" : ", memories " + CallTemplate.describe(memories, filter))
                    + (settle.pause().isZero() ? "" : ", settle " + settle.pause())
                    + (settle.call() == null
                            ? ""
                            : ", settle " + CallTemplate.describe(settle.call(), filter) + " until " + settle.until())
                    + (ofHeaders.isEmpty() ? "" : ", headers " + ofHeaders);
        }

        HttpOptions options() {
            return HttpOptions.DEFAULT.withTimeout(timeout).withRetries(retries);
        }

        @Override
        public String toString() {
            return describe(Map.of()).text();
        }
    }

    private HttpAssistant() {}

    /** A service that is also a {@link MemoryAssistant} if it can list memories. Opens no connection. */
    public static Service create(Config config) {
        return config.memories() == null ? new Plain(config) : new Remembering(config);
    }

    private static class Plain implements Service {
        private final Config config;
        private final ProductClient product;

        Plain(Config config) {
            this.config = config;
            this.product = new ProductClient(config);
        }

        @Override
        public Conversation open(User user) {
            return product.open(user);
        }

        @Override
        public Optional<String> whyNoSessions() {
            return config.whyNoSessions();
        }

        @Override
        public String reply(User user, String message) {
            try (ProductClient.HttpConversation conversation = product.open(user)) {
                if (!config.uses("history")) {
                    Transcript.userTurns(user.history()).forEach(conversation::send);
                }
                return conversation.send(message);
            }
        }
    }

    private static final class Remembering extends Plain implements MemoryAssistant {
        Remembering(Config config) {
            super(config);
        }
    }
}
