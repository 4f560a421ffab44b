package dev.personaunit.llm;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a model answered, without its reasoning text. */
public final class LlmReply {

    /** How a reply ended. */
    public enum Finish {
        /** The model finished. */
        COMPLETE,
        /** The output limit was reached. */
        CUT_OFF,
        /** The model or the provider's filter declined. The text may be empty. */
        REFUSED
    }

    private final String text;
    private final Finish finish;
    private final long inputTokens;
    private final long outputTokens;
    private final @Nullable List<ToolCall> toolCalls;

    private LlmReply(
            String text, Finish finish, long inputTokens, long outputTokens, @Nullable List<ToolCall> toolCalls) {
        this.toolCalls = toolCalls;
        this.text = Objects.requireNonNull(text, "text");
        this.finish = finish;
        this.inputTokens = inputTokens;
        this.outputTokens = outputTokens;
    }

    /** A complete reply whose token usage is unknown. */
    public static LlmReply of(String text) {
        return new LlmReply(text, Finish.COMPLETE, 0, 0, null);
    }

    /** The same reply with another ending. */
    public LlmReply withFinish(Finish finish) {
        return new LlmReply(text, finish, inputTokens, outputTokens, toolCalls);
    }

    /** The same reply with its token usage. */
    public LlmReply withTokens(long input, long output) {
        return new LlmReply(text, finish, input, output, toolCalls);
    }

    /** The same reply in other words. */
    public LlmReply withText(String text) {
        return new LlmReply(text, finish, inputTokens, outputTokens, toolCalls);
    }

    /** The same reply, known to have taken these tool calls and no others. */
    public LlmReply withToolCalls(List<ToolCall> calls) {
        return new LlmReply(text, finish, inputTokens, outputTokens, List.copyOf(calls));
    }

    /** The tools that were called on the way to it, in order. Empty if that is not known. */
    public Optional<List<ToolCall>> toolCalls() {
        return Optional.ofNullable(toolCalls);
    }

    /** The answer. */
    public String text() {
        return text;
    }

    /** How it ended. */
    public Finish finish() {
        return finish;
    }

    /** Tokens read, cached ones included; 0 if unknown. */
    public long inputTokens() {
        return inputTokens;
    }

    /** Tokens written, reasoning included; 0 if unknown. */
    public long outputTokens() {
        return outputTokens;
    }

    @Override
    public String toString() {
        return text;
    }
}
