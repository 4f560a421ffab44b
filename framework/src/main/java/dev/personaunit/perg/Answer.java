package dev.personaunit.perg;

import dev.personaunit.llm.LlmReply;
import java.util.Optional;

/** One reply to a question, and what was read in it. */
public interface Answer {

    /** The reply as the subject gave it. */
    String reply();

    /** The option's letter or, for a free-form question, the value. Empty if none could be read, which is wrong. */
    Optional<String> choice();

    /** Whether it is the right answer. */
    boolean correct();

    /** Whether the reply was complete, cut off or a refusal. Each is scored as it stands. */
    LlmReply.Finish finish();
}
