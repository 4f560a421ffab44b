package dev.personaunit.llm.internal.call;

import dev.personaunit.llm.Llm;

/** The way to a model: direct, or through a run's recordings, limits and budget. */
public interface Caller {

    /** For our wrappers when they are used outside a suite. */
    Caller DIRECT = new Caller() {
        @Override
        public <T> T ask(Llm llm, TypedRequest<T> ask) {
            return new Tries<>(llm, ask).send(llm::reply).value();
        }
    };

    <T> T ask(Llm llm, TypedRequest<T> ask);

    /**
     * False if no recording answers this and it cannot be sent either: the mode is replay, the model lacks its key, or
     * it is a script without a rule for this.
     */
    default boolean canAnswer(Llm llm, TypedRequest<?> ask) {
        return true;
    }
}
