package dev.personaunit.perg;

import dev.personaunit.datasets.Question;
import dev.personaunit.internal.Require;
import java.util.Optional;

/**
 * Decides whether a reply is right, in place of the built-in readers. A question's points must hold too. It is called
 * from several threads, and finds the row's other columns in {@link Question#columns()}. To ask the judge, write a
 * {@link JudgingChecker}.
 */
@FunctionalInterface
public interface AnswerChecker {

    /** If this throws, the item is in error. */
    boolean isCorrect(Question question, String reply);

    /**
     * A text that changes whenever its verdicts could. Runs are compared only if it is the same, and approved runs
     * store it. A checker without one is known by its class and its source, as far as those can be seen.
     */
    default Optional<String> fingerprint() {
        return Optional.empty();
    }

    /** The same checker with this {@link #fingerprint}, such as {@code "within 1%"}. */
    default AnswerChecker withFingerprint(String fingerprint) {
        Require.that(!fingerprint.isBlank(), "A checker's fingerprint cannot be empty.");
        return new FingerprintedChecker(this, fingerprint);
    }
}
