package dev.personaunit.perg;

import dev.personaunit.datasets.Question;

/** Decides whether a reply is right, in place of the built-in readers. It is called from several threads. */
@FunctionalInterface
public interface AnswerChecker {

    /** If this throws, the item is in error. */
    boolean isCorrect(Question question, String reply);
}
