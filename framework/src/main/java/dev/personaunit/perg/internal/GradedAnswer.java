package dev.personaunit.perg.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.ToolCall;
import dev.personaunit.llm.internal.StoredToolCall;
import dev.personaunit.perg.Answer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A reply with its mark.
 *
 * @param read null if no choice was read
 * @param unread whether it is wrong only for want of a readable choice
 */
public record GradedAnswer(
        @JsonProperty("reply") CompactText text,
        @JsonProperty("finish") LlmReply.Finish finish,
        @JsonProperty("read") @Nullable String read,
        @JsonProperty("correct") boolean correct,
        @JsonProperty("unread") boolean unread,

        @JsonProperty("doubt") @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        Doubt doubt,

        @JsonProperty("points") @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        List<PointVerdict> pointsOrNull,

        @JsonProperty("tools") @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        Tools tools)
        implements Answer {
    /** The tool calls that a recording endpoint saw, unless they could not be tied to this reply. */
    public record Tools(
            @JsonProperty("known") boolean known,
            @JsonProperty("calls") List<StoredToolCall> calls) {}

    /** Why the user should know more of a mark. */
    public enum Doubt {
        /** It is unread, though at face value it is right. */
        SEEMS_RIGHT,
        /** It stands as edition 1 first read it, since a better reading needs a call that a replay lacks. */
        OLD_READING
    }

    public GradedAnswer(String reply, LlmReply.Finish finish, @Nullable String read, boolean correct, boolean unread) {
        this(new CompactText(reply), finish, read, correct, unread, null, null, null);
    }

    GradedAnswer with(Doubt other) {
        return new GradedAnswer(text, finish, read, correct, unread, other, pointsOrNull, tools);
    }

    GradedAnswer withPoints(List<PointVerdict> points) {
        return new GradedAnswer(text, finish, read, correct, unread, doubt, points, tools);
    }

    GradedAnswer withToolsOf(LlmReply reply) {
        return new GradedAnswer(
                text,
                finish,
                read,
                correct,
                unread,
                doubt,
                pointsOrNull,
                new Tools(
                        reply.toolCalls().isPresent(),
                        StoredToolCall.of(reply.toolCalls().orElse(List.of()))));
    }

    /** The same reply with the other's mark. */
    GradedAnswer remarked(GradedAnswer mark) {
        return new GradedAnswer(text, finish, mark.read, mark.correct, mark.unread, mark.doubt, pointsOrNull, tools);
    }

    /** The reply again, as a draft to be rewritten. */
    LlmReply asDraft() {
        LlmReply draft = LlmReply.of(reply());
        return tools != null && tools.known() ? draft.withToolCalls(toolCalls()) : draft;
    }

    /** In the question's order, those that it must make first. */
    List<PointVerdict> points() {
        return pointsOrNull == null ? List.of() : pointsOrNull;
    }

    boolean hasUnknownTools() {
        return tools != null && !tools.known();
    }

    @Override
    public List<String> pointsMade() {
        return points().stream()
                .filter(PointVerdict::made)
                .map(PointVerdict::point)
                .toList();
    }

    @Override
    public List<ToolCall> toolCalls() {
        if (hasUnknownTools()) {
            throw new IllegalStateException(
                    "The tool calls of this reply are unknown: they could not be tied to one conversation, or"
                            + " an older recording answered. Set concurrency to 1, or record again.");
        }
        return tools == null
                ? List.of()
                : tools.calls().stream().map(StoredToolCall::toCall).toList();
    }

    /** As it would be if a reply that seems right had counted as right. */
    GradedAnswer settled() {
        return doubt == Doubt.SEEMS_RIGHT
                ? new GradedAnswer(text, finish, read, true, false, null, pointsOrNull, tools)
                : this;
    }

    @Override
    public String reply() {
        return text.toString();
    }

    @Override
    public Optional<String> choice() {
        return Optional.ofNullable(read);
    }
}
