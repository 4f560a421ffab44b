package dev.personaunit.run.internal;

import dev.personaunit.internal.Edition;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.internal.Reasoning;
import dev.personaunit.llm.internal.call.Caller;
import dev.personaunit.llm.internal.call.FinalJson;
import dev.personaunit.llm.internal.call.InvalidReplyException;
import dev.personaunit.llm.internal.call.TypedRequest;

/**
 * Treats a reply's reasoning as the suite's edition says. Every call of a run passes here, and is recorded as it came.
 *
 * @param onDraft told of each verdict that is taken from reasoning, for want of a better one
 */
record EditionCaller(Caller caller, Edition edition, Runnable onDraft) implements Caller {

    @Override
    public <T> T ask(Llm llm, TypedRequest<T> ask) {
        return caller.ask(llm, ask.withReader(reply -> read(llm, ask, reply)));
    }

    @Override
    public boolean canAnswer(Llm llm, TypedRequest<?> ask) {
        return caller.canAnswer(llm, ask) || (edition.keepsOldReadings() && caller.canAnswer(llm, orDraft(ask)));
    }

    private <T> T read(Llm llm, TypedRequest<T> ask, LlmReply reply) {
        try {
            return ask.reader().apply(edition.quotesReasoning() ? reply : Reasoning.setAside(reply));
        } catch (InvalidReplyException invalid) {
            if (!edition.keepsOldReadings() || caller.canAnswer(llm, ask)) {
                throw invalid;
            }
            T draft = orDraft(ask).reader().apply(reply);
            onDraft.run();
            return draft;
        }
    }

    private static <T> TypedRequest<T> orDraft(TypedRequest<T> ask) {
        return ask.withReader(reply -> ask.reader().apply(FinalJson.atFaceValue(reply)));
    }
}
