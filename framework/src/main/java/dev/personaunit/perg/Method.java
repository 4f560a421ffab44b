package dev.personaunit.perg;

/** How the personalized answer is drawn out. All are compared with the same zero-shot baseline. */
public enum Method {
    /** The question alone. */
    ZERO_SHOT,
    /** The question, with a request to reason step by step. */
    CHAIN_OF_THOUGHT,
    /** The question, after worked examples of answering correctly in a user's style. */
    IN_CONTEXT,
    /** An answer, a critique of it for accuracy and preference, and a rewrite: three calls. */
    SELF_CRITIC,
    /** The baseline answer, lightly edited to suit the preferences: see {@link PrefAligner}. */
    PREF_ALIGNER
}
