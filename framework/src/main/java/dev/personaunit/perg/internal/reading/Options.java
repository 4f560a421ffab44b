package dev.personaunit.perg.internal.reading;

import java.util.List;

/** A question's options, as they would appear in a reply's plain text. */
final class Options {
    private final List<String> texts;

    Options(List<String> options) {
        texts = options.stream().map(Options::quotable).toList();
    }

    private static String quotable(String option) {
        String text = PlainText.of(option);
        return text.endsWith(".") ? text.substring(0, text.length() - 1).strip() : text;
    }

    boolean has(char letter) {
        return letter >= 'A' && letter - 'A' < texts.size();
    }

    /** Whether two letters stand for one answer, as they do where a question repeats an option. */
    boolean same(char one, char other) {
        return one == other
                || (has(one) && has(other) && !text(one).isEmpty() && text(one).equals(text(other)));
    }

    private String text(char letter) {
        return texts.get(letter - 'A');
    }

    /** The length of this option's text if the reply has it at the index, or else 0. */
    int quoted(char letter, String reply, int index) {
        if (!has(letter)) {
            return 0;
        }
        String text = text(letter);
        boolean found = reply.regionMatches(true, index, text, 0, text.length());
        return found && endsWord(reply, index + text.length()) ? text.length() : 0;
    }

    /** The length of the longest option that the reply has at the index, or 0. */
    int longestQuoted(String reply, int index) {
        int longest = 0;
        for (char letter = 'A'; has(letter); letter++) {
            longest = Math.max(longest, quoted(letter, reply, index));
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
