package dev.personaunit.subject.internal.http;

import dev.personaunit.llm.internal.http.HttpCall;
import dev.personaunit.llm.internal.http.Transport;
import dev.personaunit.subject.User;
import dev.personaunit.subject.internal.http.HttpAssistant.Call;
import dev.personaunit.subject.internal.http.HttpAssistant.Config;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sends the configured calls. */
final class Product {
    private final Config config;
    private final Transport transport;

    /** Null if the product cannot tell users apart, and so has no conversation in which a turn could repeat. */
    private final @Nullable TurnSender turns;

    Product(Config config) {
        this.config = config;
        this.transport = new Transport("The subject", config.options());
        this.turns = config.uses("userId") ? new TurnSender(config.options()) : null;
    }

    void setUp(User user) {
        sendIfSet(config.setUp(), user);
    }

    void tearDown(User user) {
        sendIfSet(config.tearDown(), user);
    }

    String chat(User user, String message) {
        Call chat = config.chat();
        HttpCall request = request(chat, user, message);
        return turns == null
                ? transport.send(request, response -> Replies.text(response, chat))
                : turns.send(request, response -> Replies.text(response, chat));
    }

    List<String> memories(User user) {
        Call memories = Objects.requireNonNull(config.memories());
        return transport.send(request(memories, user, ""), response -> Replies.strings(response, memories));
    }

    private void sendIfSet(@Nullable Call call, User user) {
        if (call != null) {
            transport.send(request(call, user, ""), response -> response);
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
