package dev.personaunit.subject.internal;

import dev.personaunit.llm.Llm;

/** A cure around another assistant. */
public interface Wrapper extends Respondent {

    Respondent wrapped();

    /** The cure's name, with whatever else shapes its replies. */
    String cure();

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
