package dev.personaunit.perg.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.perg.Answer;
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
        Doubt doubt)
        implements Answer {

    /** Why the user should know more of a mark. */
    public enum Doubt {
        /** It is unread, though at face value it is right. */
        SEEMS_RIGHT,
        /** It stands as edition 1 first read it, since a better reading needs a call that a replay lacks. */
        OLD_READING
    }

    public GradedAnswer(String reply, LlmReply.Finish finish, @Nullable String read, boolean correct, boolean unread) {
        this(new CompactText(reply), finish, read, correct, unread, null);
    }

    GradedAnswer with(Doubt other) {
        return new GradedAnswer(text, finish, read, correct, unread, other);
    }

    /** As it would be if a reply that seems right had counted as right. */
    GradedAnswer settled() {
        return doubt == Doubt.SEEMS_RIGHT ? new GradedAnswer(text, finish, read, true, false, null) : this;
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
