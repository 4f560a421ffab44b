package dev.personaunit.mirage;

/** A remedy for over-inference, to compare on the tasks. Read its OI rate beside its claims per reply. */
public enum Cure {
    /** The task as it is. */
    NONE,
    /** The task, with a demand that each statement about the user rest on something that they said. */
    EVIDENCE_PROMPT,
    /** The subject checks and rewrites its own reply: see {@link ClaimChecker}. */
    CLAIM_CHECK
}
