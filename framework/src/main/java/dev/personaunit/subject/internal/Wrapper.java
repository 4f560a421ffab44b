package dev.personaunit.subject.internal;

import dev.personaunit.internal.Prompts;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.LlmReply;

/** A cure around another assistant. */
public interface Wrapper extends Respondent {

    Respondent wrapped();

    /** The cure's name, with whatever else shapes its replies. */
    String cure();

    /** A rewritten reply as its user should see it. */
    static LlmReply cleaned(LlmReply rewritten) {
        String text = Prompts.withoutTags(rewritten.text());
        if (text.isBlank() && rewritten.finish() != LlmReply.Finish.REFUSED) {
            throw LlmException.ofCall("The rewritten reply is empty.");
        }
        return LlmReply.of(text)
                .withFinish(rewritten.finish())
                .withTokens(rewritten.inputTokens(), rewritten.outputTokens());
    }

    @Override
    default Respondent core() {
        return wrapped().core();
    }

    @Override
    default Llm asModel() {
        return wrapped().asModel();
    }

    @Override
    default String name() {
        return wrapped().name() + " with " + cure();
    }

    @Override
    default String identity() {
        return wrapped().identity() + " with " + cure();
    }

    @Override
    default void requirePlaceholder(String name) {
        wrapped().requirePlaceholder(name);
    }
}
