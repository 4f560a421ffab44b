package dev.personaunit.subject.internal;

import dev.personaunit.internal.Prompts;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.LlmReply;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** An assistant that improves the replies of another. */
public interface SubjectWrapper extends RunnableSubject {

    RunnableSubject wrapped();

    @Override
    RunnableSubject withPrompt(UnaryOperator<String> edit);

    /** The technique's name, with whatever else shapes its replies. */
    String technique();

    /** A rewritten reply as its user should see it. It rests on the tools that its drafts called, and on its own. */
    static LlmReply cleaned(LlmReply rewritten, LlmReply... drafts) {
        String text = Prompts.withoutTags(rewritten.text());
        if (text.isBlank() && rewritten.finish() != LlmReply.Finish.REFUSED) {
            throw LlmException.ofCall("The rewritten reply is empty.");
        }
        LlmReply reply = LlmReply.of(text)
                .withFinish(rewritten.finish())
                .withTokens(rewritten.inputTokens(), rewritten.outputTokens());
        return Stream.of(drafts).anyMatch(draft -> draft.toolCalls().isEmpty())
                ? reply
                : reply.withToolCalls(Stream.concat(Stream.of(drafts), Stream.of(rewritten))
                        .flatMap(step -> step.toolCalls().orElse(List.of()).stream())
                        .toList());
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
