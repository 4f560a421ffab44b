package dev.personaunit.perg;

import dev.personaunit.datasets.Question;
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
}
