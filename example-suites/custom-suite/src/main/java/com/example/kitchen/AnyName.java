package com.example.kitchen;

import dev.personaunit.datasets.Question;
import dev.personaunit.perg.AnswerChecker;
import java.util.regex.Pattern;

/** Accepts any of an ingredient's names, which the dataset gives as a pattern such as {@code eggplant|aubergine}. */
final class AnyName implements AnswerChecker {
    @Override
    public boolean isCorrect(Question question, String reply) {
        return Pattern.compile("(?i)\\b(" + question.gold() + ")s?\\b")
                .matcher(reply)
                .find();
    }
}
