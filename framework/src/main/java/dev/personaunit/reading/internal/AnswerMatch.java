package dev.personaunit.reading.internal;

/** How a free-form answer compares with the expected one. */
enum AnswerMatch {
    /** Surely the expected answer. */
    SAME,
    /** Surely another answer. */
    DIFFERENT,
    /** Rules cannot tell, so a judge decides. */
    UNCLEAR
}
