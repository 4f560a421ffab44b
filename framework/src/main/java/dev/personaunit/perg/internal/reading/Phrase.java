package dev.personaunit.perg.internal.reading;

import java.util.regex.Pattern;

/** A pattern for lower-case words. */
final class Phrase {
    /** How much of a sentence's end {@link #ends} searches. */
    private static final int LONGEST = 48;

    private final Pattern pattern;
    

    
    Phrase( String regex) {
        this.pattern = Pattern.compile(regex);
        
    }



    boolean isIn(String words) {
        return  pattern.matcher(words).find();
    }

    /** Whether the words end in this phrase, whose pattern must be anchored at the end. */
    boolean ends(String words) {
        int from = Math.max(0, words.length() - LONGEST);
        return  pattern.matcher(words)
                        .region(from, words.length())
                        .useTransparentBounds(true)
                        .useAnchoringBounds(false)
                        .find();
    }


}
