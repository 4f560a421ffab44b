package dev.personaunit.perg;

import dev.personaunit.datasets.Question;
import dev.personaunit.llm.Llm;

/** An answer checker that asks the suite's judge. A suite without a language model as its judge refuses it. */
@FunctionalInterface
@SuppressWarnings("FunctionalInterfaceMethodChanged") // So that it goes wherever a checker does, also in @PergTest.
public interface JudgingChecker extends AnswerChecker {
    /**
     * Decides whether the reply is right. If this throws, or a call to the judge fails, the item is in error.
     *
     * @param judge its calls are recorded, counted and limited like the judge's others
     */
    boolean isCorrect(Question question, String reply, Llm judge);

    /** Always fails, since this checker needs a judge. */
    @Override
    default boolean isCorrect(Question question, String reply) {
        throw new IllegalStateException(
                "This checker needs a judge. Give it to Perg.checker, or pass one to isCorrect.");
    }

    @Override
    default JudgingChecker withFingerprint(String fingerprint) {
        AnswerChecker named = AnswerChecker.super.withFingerprint(fingerprint);
        return new FingerprintedChecker.Judging(this, named.fingerprint().orElseThrow());
    }
}
