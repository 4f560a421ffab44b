package dev.personaunit.localjudge;

import java.util.regex.Pattern;

/**
 * A part of a sentence, which gets one label. A claim is one clause, or several in a row.
 *
 * @param start where its words begin in the reply
 * @param text as the model reads it, with the punctuation around it
 */
record Clause(int start, int end, String text) {
    private static final Pattern SPACES = Pattern.compile("[\\s\\h]+");

    /** A stored memory, or one sentence of it. */
    static Clause ofMemory(String memory) {
        return new Clause(0, memory.length(), "\n" + readable(memory));
    }

    /** Text with single spaces, that holds none of the tokenizer's own marks, such as {@code </s>}. */
    static String readable(String text) {
        return " "
                + SPACES.matcher(text.replace("<", "< ").replace('\u2019', '\''))
                        .replaceAll(" ")
                        .strip();
    }
}
