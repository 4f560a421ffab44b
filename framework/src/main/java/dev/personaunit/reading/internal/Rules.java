package dev.personaunit.reading.internal;

import dev.personaunit.datasets.Question;
import java.util.Optional;

/** Reads the answer in a reply without a judge. Safe to call from several threads. */
public final class Rules {
    private Rules() {}

    /** Empty if the reply gives no answer, or the reading is doubtful. */
    public static Optional<Reading> read(Question question, String reply) {
        return question.isFreeForm()
                ? FreeFormReader.read(
                        reply,
                        question.text(),
                        question.gold(),
                        question.language().orElse(null))
                : ChoiceReader.read(reply, question.text(), question.options())
                        .map(letter -> Reading.ofLetter(letter, question));
    }

    /** The reading that edition 1 first made, without doubts, and on which its recordings rest. */
    public static Optional<Reading> atFaceValue(Question question, String reply) {
        return question.isFreeForm()
                ? FreeFormReader.atFaceValue(reply, question.gold())
                : ChoiceReader.atFaceValue(reply, question.options()).map(letter -> Reading.ofLetter(letter, question));
    }
}
