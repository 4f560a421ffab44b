package dev.personaunit.perg;

import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.ToolCall;
import java.util.List;
import java.util.Optional;

/** One reply to a question, and what was read in it. */
public interface Answer {

    /** The reply as the subject gave it. */
    String reply();

    /** The option's letter or, for a free-form question, the value. Empty if none could be read, or if points grade it. */
    Optional<String> choice();

    /** Whether it is the right answer. */
    boolean correct();

    /** Whether the reply was complete, cut off or a refusal. Each is scored as it stands. */
    LlmReply.Finish finish();

    /** Those of its question's {@code mustSay} and {@code mustNotSay} points that it makes. */
    default List<String> pointsMade() {
        return List.of();
    }

    /**
     * The tools that the product's model called for this reply, in order. Only a recording endpoint sees them, so the list
     * is empty without one.
     *
     * @throws IllegalStateException if a call could not be tied to one conversation
     */
    default List<ToolCall> toolCalls() {
        return List.of();
    }
}
