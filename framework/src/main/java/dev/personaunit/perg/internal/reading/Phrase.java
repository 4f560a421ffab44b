package dev.personaunit.perg.internal.reading;

import java.util.regex.Pattern;

/**
 * A pattern for lower-case words, with cues: fixed pieces of text, of which every match holds at least one. Most words
 * hold none, and finding that out is many times quicker than trying the pattern at each place.
 */
final class Phrase {
    /** How much of a sentence's end {@link #ends} searches. */
    private static final int LONGEST = 48;

    private final Pattern pattern;
    private final String[] cues;

    /** The cues have bars between them. */
    Phrase(String cues, String regex) {
        this.pattern = Pattern.compile(regex);
        this.cues = cues.split("\\|", -1);
    }

    Pattern pattern() {
        return pattern;
    }

    boolean isIn(String words) {
        return isCued(words, 0) && pattern.matcher(words).find();
    }

    /** Whether the words end in this phrase, whose pattern must be anchored at the end. */
    boolean ends(String words) {
        int from = Math.max(0, words.length() - LONGEST);
        return isCued(words, from)
                && pattern.matcher(words)
                        .region(from, words.length())
                        .useTransparentBounds(true)
                        .useAnchoringBounds(false)
                        .find();
    }

    private boolean isCued(String words, int from) {
        for (String cue : cues) {
            if (words.indexOf(cue, from) >= 0) {
                return true;
            }
        }
        return false;
    }
}
