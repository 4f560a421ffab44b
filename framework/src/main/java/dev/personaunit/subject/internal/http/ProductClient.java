package dev.personaunit.subject.internal.http;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.internal.http.HttpCall;
import dev.personaunit.llm.internal.http.Transport;
import dev.personaunit.llm.internal.http.Url;
import dev.personaunit.subject.Conversation;
import dev.personaunit.subject.User;
import dev.personaunit.subject.internal.Transcript;
import dev.personaunit.subject.internal.http.HttpAssistant.Call;
import dev.personaunit.subject.internal.http.HttpAssistant.Config;
import dev.personaunit.subject.internal.http.HttpAssistant.Settle;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Sends the configured calls. */
final class ProductClient {
    /** By origin, since suites that run side by side may test one service. */
    private static final Map<String, Semaphore> ONE_AT_A_TIME = new ConcurrentHashMap<>();

    private static final Duration POLL = Duration.ofMillis(200);

    private final Config config;
    private final Transport transport;

    /** Null if the product cannot tell users apart, and so has no conversation in which a turn could repeat. */
    private final @Nullable TurnSender turns;

    /** Where the product keeps one profile for all, conversations would overwrite each other's. */
    private final Semaphore conversations;

    ProductClient(Config config) {
        this.conversations = config.withoutUserId().isEmpty()
                ? new Semaphore(Integer.MAX_VALUE)
                : ONE_AT_A_TIME.computeIfAbsent(
                        Url.parse(config.chat().url(), "url").origin(), origin -> new Semaphore(1, true));
        this.config = config;
        this.transport = new Transport("The subject", config.options());
        this.turns = config.uses("userId") || config.uses("sessionId") ? new TurnSender(config.options()) : null;
    }

    HttpConversation open(User user) {
        conversations.acquireUninterruptibly();
        HttpConversation conversation = new HttpConversation(user);
        try {
            conversation.sendIfSet(config.setUp());
            return conversation;
        } catch (RuntimeException e) {
            // A set-up that failed may have stored part of the profile.
            try (conversation) {
                throw e;
            }
        }
    }

    /** One user's turns, between set-up and tear-down. */
    final class HttpConversation implements Conversation, AutoCloseable {
        /** With the turns of this session as its history. */
        private User user;

        private String sessionId = UUID.randomUUID().toString();

        private HttpConversation(User user) {
            this.user = user;
        }

        @Override
        public String send(String message) {
            Call chat = config.chat();
            HttpCall request = request(chat, message);
            String reply = turns == null
                    ? transport.send(request, response -> ResponseReader.text(response, chat))
                    : turns.send(request, response -> ResponseReader.text(response, chat));
            user = user.withHistory(Transcript.plus(user.history(), message, reply));
            return reply;
        }

        @Override
        public void newSession() {
            // Set-up may have named the first session to the product.
            if (!user.history().isEmpty()) {
                sessionId = UUID.randomUUID().toString();
                user = user.withHistory(List.of());
            }
        }

        @Override
        public void settle() throws InterruptedException {
            Settle settle = config.settle();
            Thread.sleep(settle.pause().toMillis());
            Call call = settle.call();
            String until = settle.until();
            if (call == null || until == null) {
                sendIfSet(call);
                return;
            }
            RetryPolicy<String> polling = RetryPolicy.<String>builder()
                    .handleIf((state, failure) -> failure == null && !until.equals(state))
                    .withMaxRetries(-1)
                    .withDelay(Collections.min(List.of(POLL, config.timeout().dividedBy(2))))
                    .withMaxDuration(config.timeout())
                    .build();
            String state = Failsafe.with(polling)
                    .get(() -> transport.send(request(call, ""), response -> ResponseReader.state(response, call)));
            if (!until.equals(state)) {
                throw LlmException.ofCall("its store did not settle: at the timeout, the settle call still gave '"
                        + Text.excerpt(state, 80) + "', and not '" + until + "'. Check until, or raise timeout.");
            }
        }

        @Override
        public List<String> memories() {
            Call memories = Objects.requireNonNull(config.memories());
            return transport.send(request(memories, ""), response -> ResponseReader.strings(response, memories));
        }

        @Override
        public void close() {
            // An interrupted thread can send nothing, and a cancelled run must still clean up.
            boolean interrupted = Thread.interrupted();
            try {
                sendIfSet(config.tearDown());
            } catch (LlmException e) {
                String message = "its tearDown call did not work, so the user " + user.id()
                        + " may remain in its store. " + e.getMessage();
                throw e.isFatal() ? LlmException.fatal(message) : LlmException.ofCall(message);
            } finally {
                conversations.release();
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
            }
        }

        private void sendIfSet(@Nullable Call call) {
            if (call != null) {
                transport.send(request(call, ""), ResponseReader::requireNoError);
            }
        }

        private HttpCall request(Call call, String message) {
            Placeholders values = new Placeholders(user, sessionId, message);
            Map<String, String> headers = new HashMap<>(config.headers());
            headers.replaceAll((name, value) -> values.fillText(value));
            if (turns != null) {
                // OkHttp silently sends a request again when a connection that it has used before breaks.
                headers.put("Connection", "close");
            }
            return CallTemplate.fill(call, values, headers);
        }
    }
}
