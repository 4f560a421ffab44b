package dev.personaunit.subject.internal.http;

import dev.personaunit.llm.internal.http.HttpCall;
import dev.personaunit.llm.internal.http.Transport;
import dev.personaunit.llm.internal.http.Url;
import dev.personaunit.subject.Conversation;
import dev.personaunit.subject.User;
import dev.personaunit.subject.internal.http.HttpAssistant.Call;
import dev.personaunit.subject.internal.http.HttpAssistant.Config;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Sends the configured calls. */
final class ProductClient {
    /** By origin, since suites that run side by side may test one service. */
    private static final Map<String, Semaphore> ONE_AT_A_TIME = new ConcurrentHashMap<>();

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
        this.turns = config.uses("userId") ? new TurnSender(config.options()) : null;
    }

    boolean takesHistory() {
        return config.uses("history");
    }

    HttpConversation open(User user) {
        conversations.acquireUninterruptibly();
        HttpConversation conversation = new HttpConversation(user);
        try {
            sendIfSet(config.setUp(), user);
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
        private final User user;

        private HttpConversation(User user) {
            this.user = user;
        }

        @Override
        public String send(String message) {
            Call chat = config.chat();
            HttpCall request = request(chat, user, message);
            return turns == null
                    ? transport.send(request, response -> ResponseReader.text(response, chat))
                    : turns.send(request, response -> ResponseReader.text(response, chat));
        }

        @Override
        public List<String> memories() {
            Call memories = Objects.requireNonNull(config.memories());
            return transport.send(request(memories, user, ""), response -> ResponseReader.strings(response, memories));
        }

        @Override
        public void close() {
            // An interrupted thread can send nothing, and a cancelled run must still clean up.
            boolean interrupted = Thread.interrupted();
            try {
                sendIfSet(config.tearDown(), user);
            } finally {
                conversations.release();
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
            }
        }
    }

    private void sendIfSet(@Nullable Call call, User user) {
        if (call != null) {
            transport.send(request(call, user, ""), ResponseReader::requireNoError);
        }
    }

    private HttpCall request(Call call, User user, String message) {
        Placeholders values = new Placeholders(user, message);
        Map<String, String> headers = new HashMap<>(config.headers());
        headers.replaceAll((name, value) -> values.fillText(value));
        if (turns != null) {
            // OkHttp silently sends a request again when a connection that it has used before breaks.
            headers.put("Connection", "close");
        }
        return CallTemplate.fill(call, values, headers);
    }
}
