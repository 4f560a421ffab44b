package dev.personaunit.reading.internal;

/** A place where a reply refers to an option, whatever it goes on to say about it. */
record Mention(char letter, Form form, int start, int end) {
    /** In place of a letter where the words fit two options, as when one's letter comes with another's text. */
    static final char AMBIGUOUS = '?';

    enum Form {
        /** "B". */
        LETTER,
        /** "B. Lisbon" or "Lisbon (B)". */
        LETTER_AND_TEXT,
        /** "Lisbon". */
        TEXT
    }
}
