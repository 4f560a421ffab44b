package dev.personaunit.subject.internal;

import dev.personaunit.internal.Prompts;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.LlmReply;

/** An assistant that improves the replies of another. */
public interface SubjectWrapper extends RunnableSubject {

    RunnableSubject wrapped();

    /** The technique's name, with whatever else shapes its replies. */
    String technique();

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
    default RunnableSubject core() {
        return wrapped().core();
    }

    @Override
    default Llm asModel() {
        return wrapped().asModel();
    }

    @Override
    default String name() {
        return wrapped().name() + " with " + technique();
    }

    @Override
    default String identity() {
        return wrapped().identity() + " with " + technique();
    }

    @Override
    default void requirePlaceholder(String name) {
        wrapped().requirePlaceholder(name);
    }
}
