package dev.personaunit.gate;

/** What a gate, or a whole suite, came to. Only {@link #PASSED} is green. */
public enum Verdict {
    /** The rule holds. */
    PASSED,
    /** Only part of the run happened, so the rule was skipped. */
    INCOMPLETE,
    /** The rule is broken. */
    FAILED,
    /** Nothing can be said: too many calls failed, there was nothing to measure, or a file is missing. */
    ERROR
}
