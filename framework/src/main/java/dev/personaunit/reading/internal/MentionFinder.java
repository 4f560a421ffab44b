package dev.personaunit.reading.internal;

import dev.personaunit.reading.internal.Mention.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds references to options, telling labels from the letters of "a cat", "I think", "vitamin C" and "U.S.". */
final class MentionFinder {
    private static final int LONGEST_WORD = 14;
    private static final Phrase LABEL_PUNCTUATION = new Phrase("(?:[.):\\],]{1,2}| [-—:]|(?= ))\\s{0,2}[(\"']?");
    private static final Pattern LABEL_NOUN = Pattern.compile("(?i)(?:option|choice|answer|letter)s?");
    /** Not "letter C", which may be what the question asks for. */
    private static final Pattern NAMED_LETTER = Pattern.compile("(?i)(?<=\\b(?:option|choice) \\(?)");

    private static final Pattern WORD_BEFORE_LABEL = Pattern.compile("(?i)is|are|was|be|it's|that's|and|or|nor|not|but"
            + "|so|thus|hence|therefore|then|with|to|for|than|of|out|as|both|either|neither|while|that|except|maybe"
            + "|choose|chose|pick|select|say|think|believe|guess|making|makes|leaves|matches|eliminate|isn't|\\w+ly");
    private static final Phrase WHAT_FOLLOWS_LABEL = new Phrase(
            "[.:,;!?)\\]}\"'<]|\\n|$|/[A-Z]\\b"
                    + "| (?:[-—(&/\"✓✅❌]|(?:is|isn't|are|and|or|nor|because|since|as|but|which|seems|appears|fits|best|here)\\b)");
    // These follow the pronoun "I" as readily as a label.
    private static final Phrase VERB_AFTER_LABEL =
            new Phrase(" (?:was|would|must|can|cannot|could|might|may|does|doesn't)\\b");
    private static final Phrase INITIALS = new Phrase("[A-Z]\\. [A-Z]\\. [A-Z][a-z]");
    private static final Phrase WHAT_FOLLOWS_TEXT = new Phrase("[\"']?(?:[.,;!}<]|\\n|$| (?:is|because|or|and)\\b)");
    private static final Pattern LABEL_AFTER_TEXT = Pattern.compile("[\"']? \\((?:[Oo]ption )?([A-Z])\\)");

    private final String text;
    private final char[] chars;
    private final OptionTexts options;

    private MentionFinder(String text, OptionTexts options) {
        this.text = text;
        this.chars = text.toCharArray();
        this.options = options;
    }

    /** The mentions in a reply's plain text, in order. Letters inside a quoted option are not mentions. */
    static List<Mention> find(String text, OptionTexts options) {
        MentionFinder finder = new MentionFinder(text, options);
        List<Mention> mentions = new ArrayList<>();
        int at = 0;
        while ((at = finder.nextCandidate(at)) < text.length()) {
            Mention mention = finder.startsWord(at) ? finder.mentionAt(at) : null;
            if (mention != null) {
                mentions.add(mention);
            }
            at = mention == null ? at + 1 : mention.end();
        }
        return mentions;
    }

    /** Passes quickly over most of a reply: the insides of words, and longer words that begin as no option does. */
    private int nextCandidate(int from) {
        int at = from;
        for (; at > 0 && at + 1 < chars.length; at++) {
            char before = chars[at - 1];
            if ((before < 'a' || before > 'z')
                    && (chars[at + 1] < 'a' || chars[at + 1] > 'z' || options.mayStartWith(chars[at]))) {
                break;
            }
        }
        return at;
    }

    private boolean startsWord(int at) {
        char before = charAt(at - 1);
        return Character.isWhitespace(before)
                || "{>:".indexOf(before) >= 0
                || ("([\"'".indexOf(before) >= 0 && !Character.isLetterOrDigit(charAt(at - 2)))
                || (before == '/' && Character.isUpperCase(charAt(at - 2)));
    }

    private @Nullable Mention mentionAt(int at) {
        char letter = Character.toUpperCase(charAt(at));
        boolean single = letter >= 'A' && letter <= 'Z' && !Character.isLetterOrDigit(charAt(at + 1));
        int quoted = options.longestQuoted(text, at);
        Mention labelled = single ? letterAndText(letter, at) : null;
        if (labelled != null && labelled.end() >= at + quoted) {
            return labelled;
        }
        if (single && quoted <= 1 && isLabel(at)) {
            boolean alsoAnothersText = quoted == 1
                    && options.has(letter)
                    && options.quoted(letter, text, at) == 0
                    && !NAMED_LETTER
                            .matcher(text)
                            .region(at, text.length())
                            .useTransparentBounds(true)
                            .lookingAt();
            if (quoted == 0 || options.has(letter)) {
                return new Mention(alsoAnothersText ? Mention.AMBIGUOUS : letter, Form.LETTER, at, at + 1);
            }
        }
        return quoted == 0 ? null : textAlone(at, quoted);
    }

    private @Nullable Mention letterAndText(char letter, int at) {
        // With only a space between, "a" and "I" are words: "a port".
        boolean word =
                (letter == 'A' || letter == 'I') && charAt(at + 1) == ' ' && Character.isLetterOrDigit(charAt(at + 2));
        if (word || !options.has(letter)) {
            return null;
        }
        int start = LABEL_PUNCTUATION.endAt(text, at + 1);
        if (start < 0) {
            return null;
        }
        // The last mark may be the option's own, as in: B. (1, 2)
        if (options.longestQuoted(text, start - 1) > 1) {
            start--;
        }
        int longest = options.longestQuoted(text, start);
        if (longest == 0) {
            return null;
        }
        if (options.quoted(letter, text, start) == longest) {
            return new Mention(letter, Form.LETTER_AND_TEXT, at, start + longest);
        }
        boolean anothersText = PlainText.endsSentence(text, start + longest) && charAt(start - 1) != '\n';
        return anothersText ? new Mention(Mention.AMBIGUOUS, Form.LETTER_AND_TEXT, at, start + longest) : null;
    }

    private @Nullable Mention textAlone(int at, int length) {
        char letter = options.letterOf(text, at, length);
        Matcher label = LABEL_AFTER_TEXT.matcher(text).region(at + length, text.length());
        if (label.lookingAt()) {
            char named = label.group(1).charAt(0);
            boolean agree = options.quoted(named, text, at) == length;
            return new Mention(agree ? named : Mention.AMBIGUOUS, Form.LETTER_AND_TEXT, at, label.end());
        }
        return WHAT_FOLLOWS_TEXT.isAt(text, at + length) ? new Mention(letter, Form.TEXT, at, at + length) : null;
    }

    private boolean isLabel(int at) {
        char next = charAt(at + 1);
        if ((next == '.' || next == '\'') && Character.isLetter(charAt(at + 2))) {
            return false;
        }
        if (startsInitials(at) || (at >= 3 && startsInitials(at - 3))) {
            return false;
        }
        if (Character.isLowerCase(charAt(at))) {
            // The article that a cut-off reply ends on is no label.
            boolean article = charAt(at) == 'a' && next == '\n' && at > 0 && charAt(at - 2) != ':';
            return !article && (next == ')' || next == '}' || PlainText.endsSentence(text, at + 1));
        }
        String before = wordBefore(at);
        if (LABEL_NOUN.matcher(before).matches()) {
            return true;
        }
        return (before.isEmpty() || WORD_BEFORE_LABEL.matcher(before).matches())
                && (WHAT_FOLLOWS_LABEL.isAt(text, at + 1)
                        || (charAt(at) != 'I' && VERB_AFTER_LABEL.isAt(text, at + 1)));
    }

    private boolean startsInitials(int at) {
        return charAt(at + 1) == '.' && INITIALS.isAt(text, at);
    }

    private String wordBefore(int at) {
        if (charAt(at - 1) != ' ') {
            return "";
        }
        int start = at - 1;
        while (at - start < LONGEST_WORD
                && (Character.isLetterOrDigit(charAt(start - 1)) || charAt(start - 1) == '\'')) {
            start--;
        }
        return text.substring(start, at - 1);
    }

    private char charAt(int index) {
        return PlainText.charAt(text, index);
    }
}
