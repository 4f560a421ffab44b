package dev.personaunit.subject.internal;

import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.internal.call.Caller;
import dev.personaunit.llm.internal.call.UserCodeException;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.User;
import java.util.List;
import java.util.function.UnaryOperator;

/** An assistant as a run sees it: one whose calls can be sent through a {@link Caller}. */
public interface RunnableSubject extends Assistant {

    static RunnableSubject of(Assistant assistant) {
        return assistant instanceof RunnableSubject runnable ? runnable : new ProductSubject(assistant, null);
    }

    LlmReply answer(User user, String message, Caller caller);

    /** The model or code that finally answers, inside any of our wrappers. */
    default RunnableSubject core() {
        return this;
    }

    /** The same subject with its system prompt edited, if we hold that prompt. */
    default RunnableSubject withPrompt(UnaryOperator<String> edit) {
        return this;
    }

    /** The subject as a bare model, for questions about its own replies. */
    Llm asModel();

    String name();

    /** All that we know to shape its replies. */
    String identity();

    /**
     * Fails if the subject can be seen to drop this part of the user, which would make a benchmark pass for nothing.
     */
    void requirePlaceholder(String name);

    /** What the user should know of how it is set up. */
    default List<String> warnings() {
        return List.of();
    }

    @Override
    default String reply(User user, String message) throws Exception {
        try {
            return answer(user, message, Caller.DIRECT).text();
        } catch (UserCodeException e) {
            throw e.thrown();
        }
    }
}
