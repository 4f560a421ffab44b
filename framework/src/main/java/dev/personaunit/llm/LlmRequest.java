package dev.personaunit.llm;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a model is asked: the messages and, when the reply must be JSON, its schema. */
public final class LlmRequest {
    private final List<Message> messages;
    private final @Nullable String jsonSchema;

    private LlmRequest(List<Message> messages, @Nullable String jsonSchema) {
        if (messages.isEmpty()) {
            throw new IllegalArgumentException("A request needs at least one message.");
        }
        this.messages = List.copyOf(messages);
        this.jsonSchema = jsonSchema;
    }

    /** A request for free text. */
    public static LlmRequest of(Message... messages) {
        return of(List.of(messages));
    }

    /** A request for free text. */
    public static LlmRequest of(List<Message> messages) {
        return new LlmRequest(messages, null);
    }

    /** The same messages, asking for a JSON object that fits this JSON Schema. */
    public LlmRequest withJsonSchema(String jsonSchema) {
        return new LlmRequest(messages, jsonSchema);
    }

    /** The turns, oldest first. */
    public List<Message> messages() {
        return messages;
    }

    /** The JSON Schema that the reply should fit. A model may ignore it, so validate what comes back. */
    public Optional<String> jsonSchema() {
        return Optional.ofNullable(jsonSchema);
    }

    /** All the messages' text, joined by blank lines. */
    public String text() {
        return messages.stream().map(Message::text).collect(Collectors.joining("\n\n"));
    }

    @Override
    public String toString() {
        return messages.toString();
    }
}
