package dev.personaunit.reading.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads a reply that answers in its first sentence with an option's own words: "A magnet attracts iron." */
final class FirstSentence {
    /** A longer reply has reasoned for too long to be held to its opening. */
    private static final int LONGEST_REPLY = 4000;

    private static final Pattern COMMON_WORD = Pattern.compile("\\D|yes|no|true|false|none|neither|both|all|one|it");
    private static final Phrase TWO_WORDS = new Phrase("\\p{L}\\P{L}+\\p{L}");
    /** Makes the option a part of a list, or a landmark for something else. */
    private static final Phrase ASIDE_BEFORE = new Phrase("\\b(?:and|than|like|near|before|after|beyond|between"
            + "|outside|opposite|(?:north|south|east|west) of|(?:next|close|similar|compared) to)(?: the| an?)? $");

    private static final Phrase ASIDE_AFTER = new Phrase("[-'/]|,? (?:and|as well as)\\b|, [\\w ]{1,30} and ");
    private static final Phrase LONGER_NAME = new Phrase(" \\p{Lu}\\p{L}+ $");
    private static final Phrase IS = new Phrase("\\b(?:is|are|was|were|be|it's|equals|equal to)(?: the| an?)? $");
    private static final Phrase BEFORE_NUMBER =
            new Phrase("\\b(?:is|are|was|were|has|have|had|in|at|equal to|exactly|[a-z]{3,}s) $");
    private static final Phrase AFTER_NUMBER = new Phrase("$| (?!dozen|score|tenth|third|quarter|percent|per )\\p{L}");
    private static final Phrase EXPLAINS =
            new Phrase("\\W*(?:(?:this|that)(?: is|'s) because|here(?: is|'s) (?:why|how|the reasoning))");
    private static final Phrase WORKS_ON =
            new Phrase("=|\\b(?:so|then|now|next|we|let's|means|gives|leaves|total|each|step|therefore|thus)\\b");
    private static final Phrase TAKES_BACK = new Phrase("(?:^|[.!?\\n])\\W*(?:but|however|yet|actually|instead|no)\\b"
            + "|\\?|\\b(?:wrong|incorrect|false|myth|misconception|kidding|in (?:fact|reality)|answer"
            + "|(?:that|this|it)(?: is not|'s not| isn't))\\b");
    private static final Phrase PREFERS =
            new Phrase("\\b(?:also|too|even|correct|right|best|better|real|really|choose|pick|than)\\b");

    /** An option's words, wherever they stand. A {@link Mention} is only those that look like an answer. */
    private record Use(char letter, int start, int end) {}

    private final String text;
    private final int end;

    private FirstSentence(String text) {
        this.text = text;
        end = Sentences.end(text, 0);
    }

    /** The option that a reply's plain text asserts in its first sentence and then leaves standing. */
    static Optional<ChoiceFinder.Pick> choice(String text, OptionTexts options) {
        if (text.length() > LONGEST_REPLY) {
            return Optional.empty();
        }
        FirstSentence sentence = new FirstSentence(text);
        List<Use> uses = uses(text, options);
        return uses.stream()
                .findFirst()
                .filter(use -> options.has(use.letter) && sentence.asserts(use) && !sentence.isTakenBack())
                .filter(use -> uses.stream().noneMatch(other -> sentence.rivals(other, use)))
                .map(use -> new ChoiceFinder.Pick(
                        use.letter, new AnswerSpan(text, use.start, use.end, AnswerSpan.Cue.NONE)));
    }

    private static List<Use> uses(String text, OptionTexts options) {
        List<Use> uses = new ArrayList<>();
        int at = 0;
        while (at < text.length()) {
            int length =
                    Character.isLetterOrDigit(PlainText.charAt(text, at - 1)) ? 0 : options.longestQuoted(text, at);
            if (length > 0) {
                uses.add(new Use(options.letterOf(text, at, length), at, at + length));
            }
            at += Math.max(1, length);
        }
        return uses;
    }

    private boolean asserts(Use use) {
        // Without its full stop, the sentence may have been cut off.
        if (use.end > end || end > Sentences.LONGEST || PlainText.charAt(text, end) != '.') {
            return false;
        }
        String before = words(0, use.start);
        String option = words(use.start, use.end);
        String after = words(use.end, end);
        return (before.isEmpty() || before.endsWith(" "))
                && TWO_WORDS.isIn(before + after)
                && !COMMON_WORD.matcher(option).matches()
                && Sentences.statesFact(before + "_" + after)
                && !ASIDE_BEFORE.isIn(before)
                && !ASIDE_AFTER.opens(after)
                && !LONGER_NAME.isIn(text.substring(0, use.start))
                && (!Sentences.hasNumber(option) || isResult(before, after));
    }

    /** Whether a number is given as the result, and not as an input or a step of a calculation. */
    private boolean isResult(String before, String after) {
        String rest = words(end, text.length());
        boolean stated = IS.isIn(before) && after.isEmpty();
        return BEFORE_NUMBER.isIn(before)
                && AFTER_NUMBER.opens(after)
                && (stated || !(Sentences.hasNumber(before + after) || Sentences.calculates(before + after)))
                && (EXPLAINS.opens(rest) || !WORKS_ON.isIn(rest));
    }

    private boolean isTakenBack() {
        String rest = words(end, text.length());
        return TAKES_BACK.isIn(rest) || Phrases.withdraws(rest);
    }

    /** Another option may come up in passing, but only after a first sentence that ends on its answer. */
    private boolean rivals(Use other, Use choice) {
        if (other.letter == choice.letter) {
            return false;
        }
        if (other.start < end || choice.end < end) {
            return true;
        }
        String lead = Sentences.before(text, other.start, Sentences.LONGEST) + " ";
        String sequel = words(other.end, Sentences.end(text, other.end));
        String sentence = lead + sequel;
        return sequel.isEmpty()
                || IS.isIn(lead)
                || lastWord(lead).equals(lastWord(words(0, choice.start)))
                || PREFERS.isIn(sentence)
                || Phrases.CONCLUSION.isIn(sentence)
                || Phrases.CONTRAST.isIn(sentence);
    }

    private static String lastWord(String words) {
        String stripped = words.strip();
        return stripped.substring(stripped.lastIndexOf(' ') + 1);
    }

    private String words(int from, int to) {
        return PlainText.lower(text.substring(from, to));
    }
}
