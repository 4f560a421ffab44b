package dev.personaunit.llm.internal.recording;

/** How far a run got. */
public enum RunCoverage {
    /** An error, too many failed items or the budget ended it. */
    CUT_SHORT,
    /** It did all that it was asked, which was a shard or a selection. */
    PART,
    WHOLE
}
