package dev.personaunit.run.internal;

import dev.personaunit.subject.internal.Respondent;

/** How one item becomes an outcome. */
public interface Procedure<O> {

    /** Refuses, before any call, a subject that this could not test. */
    void check(Respondent subject);

    /** Evaluates the item at this position. Called from several threads. */
    O evaluate(int position, Bench bench);
}
