package dev.personaunit.reading.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Judges sentences that have no cue such as "the answer is", and so count only if nothing in them is in doubt. */
final class Sentences {
    /** Bounds the work of the rules, and a longer sentence is seldom a plain one. */
    static final int LONGEST = 300;

    private static final Phrase DOUBT = new Phrase("[?\"]|\\b(?:no|none|nothing|nobody|neither|nor|hardly|rarely"
            + "|seldom|without|except|excluding|besides|apart from|ruled? out|excluded|eliminated|fails?|lacks?"
            + "|or|either|if|but|though|although|while|whereas|despite|however|may|might|could|would|can|possibl[ey]"
            + "|probably|(?:un)?likely|sometimes|seems?|appears?|guess|depends|unclear|uncertain|impossible"
            + "|false(?:ly)?|untrue|myth|mistaken?|misconception|once|formerly|used to|supposed(?:ly)?|alleged(?:ly)?"
            + "|reportedly|according|says?|said|claim(?:s|ed)?|thinks?|thought|believe[ds]?)\\b");
    /** Talk of the task, the writer or the user, with which replies warm up. */
    private static final Phrase PREAMBLE = new Phrase("^(?:to|first|firstly|now|next|since|because|as|when|for"
            + "|like|just|start|begin|take|note|recall|remember|picture|use|what|which|who|how|why|is|are|does|do)\\b"
            + "|\\b(?:i|me|my|we|us|our|you(?! should)|your|let|imagine|consider|given|problem|question|asks?|step"
            + "|options?|choices?|candidates?|example|such as|one of|among|includes?|including)\\b");

    private static final Phrase CALCULATION = new Phrase("[=+*×÷^<>≈~±√]| [-x/] |\\b(?:plus|minus|negative|times"
            + "|twice|double[ds]?|triple[ds]?|half|halved|squared?|cubed?|root|factorial|add(?:s|ed|ing)?|subtract\\w*"
            + "|multipl\\w+|divid\\w+|than|more|less|fewer|least|most|above|below|short|extra)\\b");
    private static final Pattern NUMBER = Pattern.compile("\\d(?:[\\d,./]*\\d)?|\\p{No}|\\b(?:zero|one|two|three|four"
            + "|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
            + "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundreds?|thousands?|(?:m|b|tr)illions?)\\b");

    private Sentences() {}

    /** Where the sentence that goes on at an index starts, at most {@code limit} characters before it. */
    static int start(String text, int index, int limit) {
        int start = index;
        while (start > 0 && index - start < limit && !PlainText.endsSentence(text, start - 1)) {
            start--;
        }
        return start;
    }

    /** That sentence up to the index, in lower case. */
    static String before(String text, int index, int limit) {
        return PlainText.lower(text.substring(start(text, index, limit), index).strip());
    }

    /** Where the sentence that goes on at an index ends. The point of "D.C. or" ends none. */
    static int end(String text, int from) {
        int end = from;
        while (end - from <= LONGEST && (!PlainText.endsSentence(text, end) || goesOn(text, end))) {
            end++;
        }
        return end;
    }

    /** A text's sentences, each with its last mark. */
    static List<String> of(String text) {
        List<String> sentences = new ArrayList<>();
        int start = 0;
        while (start < text.length()) {
            int end = Math.min(text.length(), end(text, start) + 1);
            sentences.add(text.substring(start, end));
            start = end;
        }
        return sentences;
    }

    private static boolean goesOn(String text, int at) {
        return PlainText.charAt(text, at) == '.'
                && PlainText.charAt(text, at + 1) == ' '
                && Character.isLowerCase(PlainText.charAt(text, at + 2));
    }

    /** Whether lower-case words state a fact outright: no denial, hedge, hearsay, question or preamble. */
    static boolean statesFact(String words) {
        return !Phrases.HEDGE.isIn(words)
                && !Phrases.SUPPOSITION.isIn(words)
                && !DOUBT.isIn(words)
                && !PREAMBLE.isIn(words);
    }

    /** Whether lower-case words calculate with a number or compare with it. */
    static boolean calculates(String words) {
        return CALCULATION.isIn(words);
    }

    /** The numbers in lower-case words, in digits or spelt out. */
    static List<String> numbers(String words) {
        return NUMBER.matcher(words).results().map(MatchResult::group).toList();
    }

    /** Whether lower-case words hold a number, in digits or spelt out. */
    static boolean hasNumber(String words) {
        return NUMBER.matcher(words).find();
    }
}
