package dev.personaunit.reading.internal;

/** Where an answer stands in a reply's plain text. */
record AnswerSpan(String text, int start, int end, Cue cue) {

    String words() {
        return text.substring(start, end);
    }

    /** What shows that these words are the answer. */
    enum Cue {
        /** "Answer:", or a box. */
        MARK,
        /** "The answer is". */
        STATEMENT,
        /** Only their position, or their sentence. */
        NONE
    }
}
