package dev.personaunit.reading.internal;

import java.util.List;

/** A question's options, as they would appear in a reply's plain text. */
final class OptionTexts {
    private final String[] texts;
    private final boolean[] asciiInitials = new boolean[128];

    OptionTexts(List<String> options) {
        texts = new String[options.size()];
        for (int i = 0; i < texts.length; i++) {
            texts[i] = quotable(options.get(i));
            // The folding of regionMatches, by which a few other letters equal ASCII ones.
            char initial = Character.toLowerCase(Character.toUpperCase(PlainText.charAt(texts[i], 0)));
            if (initial < asciiInitials.length) {
                asciiInitials[initial] = true;
                asciiInitials[Character.toUpperCase(initial)] = true;
            }
        }
    }

    /** False if no option begins with this character, in either case. */
    boolean mayStartWith(char initial) {
        return initial >= asciiInitials.length || asciiInitials[initial];
    }

    private static String quotable(String option) {
        String text = PlainText.of(option);
        return text.endsWith(".") ? text.substring(0, text.length() - 1).strip() : text;
    }

    boolean has(char letter) {
        return letter >= 'A' && letter - 'A' < texts.length;
    }

    /** Whether two letters stand for one answer, as they do where a question repeats an option. */
    boolean same(char one, char other) {
        return one == other
                || (has(one) && has(other) && !text(one).isEmpty() && text(one).equals(text(other)));
    }

    /** An option's text, as a reply would quote it. */
    String text(char letter) {
        return texts[letter - 'A'];
    }

    /** The length of this option's text if the reply has it at the index, or else 0. */
    int quoted(char letter, String reply, int index) {
        return has(letter) ? quoted(text(letter), reply, index) : 0;
    }

    private static int quoted(String text, String reply, int index) {
        boolean found = reply.regionMatches(true, index, text, 0, text.length());
        return found && endsWord(reply, index + text.length()) ? text.length() : 0;
    }

    /** The length of the longest option that the reply has at the index, or 0. */
    int longestQuoted(String reply, int index) {
        int longest = 0;
        if (mayStartWith(PlainText.charAt(reply, index))) {
            for (String text : texts) {
                longest = Math.max(longest, quoted(text, reply, index));
            }
        }
        return longest;
    }

    /** The option whose text has this place and length, or {@link Mention#AMBIGUOUS} if the question repeats it. */
    char letterOf(String reply, int index, int length) {
        char found = Mention.AMBIGUOUS;
        for (char letter = 'A'; has(letter); letter++) {
            if (quoted(letter, reply, index) == length) {
                if (found != Mention.AMBIGUOUS) {
                    return Mention.AMBIGUOUS;
                }
                found = letter;
            }
        }
        return found;
    }

    private static boolean endsWord(String reply, int index) {
        char next = PlainText.charAt(reply, index);
        boolean numberGoesOn = (next == '.' || next == ',') && Character.isDigit(PlainText.charAt(reply, index + 1));
        return !Character.isLetterOrDigit(next) && !numberGoesOn;
    }
}
