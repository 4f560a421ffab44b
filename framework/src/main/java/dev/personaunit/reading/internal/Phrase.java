package dev.personaunit.reading.internal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pattern, and the ways in which the rules look for it in a text. */
final class Phrase {
    /** How much of a sentence's end {@link #ends} searches. */
    private static final int LONGEST = 48;

    private final Pattern pattern;

    Phrase(String regex) {
        this.pattern = Pattern.compile(regex);
    }

    boolean isIn(String words) {
        return pattern.matcher(words).find();
    }

    /** Whether the words end in this phrase, whose pattern must be anchored at the end. */
    boolean ends(String words) {
        int from = Math.max(0, words.length() - LONGEST);
        return pattern.matcher(words)
                .region(from, words.length())
                .useTransparentBounds(true)
                .useAnchoringBounds(false)
                .find();
    }

    boolean opens(String words) {
        return isAt(words, 0);
    }

    boolean isAt(String text, int at) {
        return endAt(text, at) >= 0;
    }

    /** Where the match that starts at an index ends, or -1. An index of -1 has none. */
    int endAt(String text, int at) {
        if (at < 0) {
            return -1;
        }
        Matcher match = pattern.matcher(text).region(at, text.length());
        return match.lookingAt() ? match.end() : -1;
    }
}
