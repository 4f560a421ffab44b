package dev.personaunit.llm.internal;

/** What a run does with recordings. */
public enum Mode {
    /** Replay what is recorded; call and record the rest. */
    AUTO,
    /** Replay only; a miss fails. */
    REPLAY,
    /** Call and record everything. */
    REFRESH,
    /** Neither read nor write recordings. */
    LIVE
}
