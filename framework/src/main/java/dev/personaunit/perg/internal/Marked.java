package dev.personaunit.perg.internal;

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
public record Marked(
        @JsonProperty("reply") CompactText text,
        @JsonProperty("finish") LlmReply.Finish finish,
        @JsonProperty("read") @Nullable String read,
        @JsonProperty("correct") boolean correct,
        @JsonProperty("unread") boolean unread)
        implements Answer {

    public Marked(String reply, LlmReply.Finish finish, @Nullable String read, boolean correct, boolean unread) {
        this(new CompactText(reply), finish, read, correct, unread);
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
