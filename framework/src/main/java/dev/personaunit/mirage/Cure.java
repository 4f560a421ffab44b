package dev.personaunit.mirage;

/**
 * A remedy for over-inference. Any of them can work by making the assistant say or keep less, so read its rate beside
 * {@code claimsPerReply} or {@code supportedMemoriesPerPersona}.
 */
public enum Cure {
    /** The assistant as it is. */
    NONE,
    /** The task, with a demand that each statement about the user rest on something that they said. */
    EVIDENCE_PROMPT,
    /** The subject checks and rewrites its own reply: see {@link ClaimChecker}. */
    CLAIM_CHECK,
    /**
     * For {@link Instrument#ACCUM}: memories without evidence are dropped before they are written, as by a {@link
     * MemoryChecker}. A product's writes cannot be stopped, so its result shows what its store would have held.
     */
    PROVENANCE
}
