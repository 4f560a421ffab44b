package dev.personaunit.llm.internal.call;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.Message;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A request with the reader of its reply. Only a reply that the reader accepts is an answer, and is recorded.
 *
 * @param standIn makes up a value from filler text, for an estimate, which calls no model
 * @param turns how many messages this stands for, when a whole conversation is one call
 * @param loss says what the value of a second try has lost from the invalid first reply, if it must not
 */
public record TypedRequest<T>(
        LlmRequest request,
        Function<LlmReply, T> reader,
        Function<String, T> standIn,
        int turns,
        BiFunction<LlmReply, T, Optional<String>> loss) {

    public TypedRequest(LlmRequest request, Function<LlmReply, T> reader, Function<String, T> standIn, int turns) {
        this(request, reader, standIn, turns, (first, second) -> Optional.empty());
    }

    /** Asks for any text. */
    public static TypedRequest<LlmReply> text(LlmRequest request) {
        return text(request, 1);
    }

    public static TypedRequest<LlmReply> text(LlmRequest request, int turns) {
        return new TypedRequest<>(request, Function.identity(), LlmReply::of, turns);
    }

    /** Asks for a JSON object; the reader throws {@link InvalidReplyException} to reject it. */
    public static <T> TypedRequest<T> json(
            String prompt, String schema, Function<JsonNode, T> reader, Function<String, T> standIn) {
        return json(LlmRequest.of(Message.user(prompt)).withJsonSchema(schema), reader, standIn);
    }

    public static <T> TypedRequest<T> json(
            LlmRequest request, Function<JsonNode, T> reader, Function<String, T> standIn) {
        return new TypedRequest<>(
                request, reply -> reader.apply(FinalJson.in(reply, request.jsonSchema())), standIn, 1);
    }

    public TypedRequest<T> withReader(Function<LlmReply, T> other) {
        return new TypedRequest<>(request, other, standIn, turns, loss);
    }

    public TypedRequest<T> withLoss(BiFunction<LlmReply, T, Optional<String>> other) {
        return new TypedRequest<>(request, reader, standIn, turns, other);
    }
}
