package dev.personaunit.reading.internal;

import dev.personaunit.datasets.Question;

/**
 * The answer that was read in a reply.
 *
 * @param answer an option's letter, or a free-form answer without markup
 */
public record Reading(String answer, boolean right) {

    public static Reading ofLetter(String letter, Question question) {
        return new Reading(letter, letter.equals(question.gold()));
    }
}
