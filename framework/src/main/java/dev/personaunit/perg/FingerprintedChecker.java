package dev.personaunit.perg;

import dev.personaunit.datasets.Question;
import dev.personaunit.llm.Llm;
import java.util.Optional;

/** A checker with a declared fingerprint, which adds to any that it had. */
record FingerprintedChecker(AnswerChecker checker, String declared) implements AnswerChecker {
    @Override
    public boolean isCorrect(Question question, String reply) {
        return checker.isCorrect(question, reply);
    }

    @Override
    public Optional<String> fingerprint() {
        return Optional.of(
                checker.fingerprint().map(own -> own + " " + declared).orElse(declared));
    }

    /** The same for a checker that asks the judge, given its whole fingerprint. */
    record Judging(JudgingChecker checker, String whole) implements JudgingChecker {
        @Override
        public boolean isCorrect(Question question, String reply, Llm judge) {
            return checker.isCorrect(question, reply, judge);
        }

        @Override
        public Optional<String> fingerprint() {
            return Optional.of(whole);
        }
    }
}
