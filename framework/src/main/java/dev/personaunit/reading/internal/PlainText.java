package dev.personaunit.reading.internal;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Removes the Markdown and LaTeX that decorate an answer, so that rules need only know about words. */
final class PlainText {
    /** The one LaTeX command that survives, since it marks a final answer. */
    static final String BOX = "\\boxed{";

    /** How much of a reply's end is searched, which bounds the work on a model stuck in a loop. */
    private static final int SEARCHED = 50_000;

    private static final String THINKING_START = "<think>";
    private static final String THINKING_END = "</think>";
    private static final Pattern FONT =
            Pattern.compile("\\\\(?:text(?:bf|it|rm)?|math(?:bf|it|rm)|mbox) ?\\{([^{}]{0,300}+)}");
    private static final Pattern MATH_LAYOUT = Pattern.compile("\\\\(?:[()\\[\\]!]|(?:left|right|displaystyle)\\b)");
    private static final Pattern MATH_SPACE = Pattern.compile("\\\\[,;: ]");
    // Pandoc's rule for telling $x$ from prices: no space just inside the signs, and no digit after the second.
    private static final Pattern INLINE_MATH =
            Pattern.compile("\\$(?<!\\\\\\$)(?!\\s)((?:\\\\\\$)?[^$\\n]{1,300}+)(?<![\\s\\\\])\\$(?!\\d)");
    private static final Pattern LINE_MARKER = Pattern.compile("(?: ?(?:#{1,6}|[-+*•]) ){1,3}");

    private PlainText() {}

    /** A reply as edition 1 first saw it, which knew one tag for reasoning and one language. */
    static String atFaceValue(String reply) {
        String spoken = reply.contains(THINKING_END)
                ? reply.substring(reply.lastIndexOf(THINKING_END) + THINKING_END.length())
                : reply;
        int unfinished = spoken.indexOf(THINKING_START);
        return ofLines(unfinished < 0 ? spoken : spoken.substring(0, unfinished));
    }

    /** Text without inline markup, bullets or the marks of headings. */
    static String ofLines(String text) {
        String[] lines = of(text).split("\n", -1);
        Matcher marker = LINE_MARKER.matcher("");
        for (int i = 0; i < lines.length; i++) {
            if (marker.reset(lines[i]).lookingAt()) {
                lines[i] = lines[i].substring(marker.end());
            }
        }
        return String.join("\n", lines).strip();
    }

    /** Keeps every index, and takes linear time, which {@link String#toLowerCase} does not for İ and Σ. */
    static String lower(String text) {
        char[] chars = text.toCharArray();
        for (int at = 0; at < chars.length; at++) {
            char c = chars[at];
            if (c >= 'A' && (c < 'a' || c > 'z')) {
                chars[at] = Character.toLowerCase(c);
            }
        }
        return new String(chars);
    }

    /** Text without inline markup, with plain quotes, single spaces and LF line ends. */
    static String of(String text) {
        String plain = text.replace("\r\n", "\n").replace("$$", " ");
        if (plain.indexOf('$') >= 0) {
            plain = INLINE_MATH.matcher(plain).replaceAll("$1");
        }
        if (plain.indexOf('\\') >= 0) {
            // Twice, for one font command inside another.
            plain = FONT.matcher(FONT.matcher(plain).replaceAll("$1")).replaceAll("$1");
            plain = MATH_SPACE
                    .matcher(MATH_LAYOUT.matcher(plain).replaceAll(""))
                    .replaceAll(" ");
            plain = plain.replace("\\$", "$").replace("\\%", "%");
        }
        return withoutEmphasis(plain).strip();
    }

    private static String withoutEmphasis(String text) {
        // Rewritten in place, since the text only shrinks.
        char[] chars = text.toCharArray();
        int length = 0;
        for (int at = 0; at < chars.length; at++) {
            char c = chars[at];
            if (c >= 'a' && c <= 'z') {
                chars[length++] = c;
                continue;
            }
            c = plain(c);
            char before = length == 0 ? '\n' : chars[length - 1];
            if (c == '*' || c == '_' || c == '`') {
                int marks = 1;
                for (; charAt(text, at + 1) == c; at++) {
                    marks++;
                }
                if (isOperator(before, marks, charAt(text, at + 1))) {
                    Arrays.fill(chars, length, length + marks, c);
                    length += marks;
                }
            } else if (c == '\n' && before == ' ') {
                chars[length - 1] = c;
            } else if (c != ' ' || (before >= 'a' && before <= 'z') || !Character.isWhitespace(before)) {
                chars[length++] = c;
            }
        }
        return new String(chars, 0, length);
    }

    /** Whether marks belong to the text, as in 2*3, 2 * 3 and x_{1}. */
    private static boolean isOperator(char before, int marks, char after) {
        boolean joinsOperands = (Character.isLetterOrDigit(before) || before == ')')
                && (Character.isLetterOrDigit(after) || after == '(' || after == '{');
        return joinsOperands || (marks == 1 && before == ' ' && after == ' ');
    }

    private static char plain(char c) {
        return switch (c) {
            case '‘', '’' -> '\'';
            case '“', '”' -> '"';
            case '−', '–' -> '-';
            case '：' -> ':';
            case '\r' -> '\n';
            case '\t', '\u00a0', '\u2009', '\u202f' -> ' ';
            default -> c;
        };
    }

    /** The character at an index, taking the text to have line breaks all around it. */
    static char charAt(String text, int index) {
        return index < 0 || index >= text.length() ? '\n' : text.charAt(index);
    }

    /** Whether a character joins its neighbours into a word. East Asia's do not, since no spaces part their words. */
    static boolean isInWord(char c) {
        return (c >= 'a' && c <= 'z') || (c < '\u2e80' && Character.isLetterOrDigit(c));
    }

    /** Whether a sentence or a line ends at this index. The point in 1.5 ends none. */
    static boolean endsSentence(String text, int index) {
        char c = charAt(text, index);
        return c == '\n' || ((c == '.' || c == '!' || c == '?') && Character.isWhitespace(charAt(text, index + 1)));
    }

    /** Whether an index is between two characters of one word. */
    static boolean isWithinWord(String text, int index) {
        return isInWord(charAt(text, index - 1)) && isInWord(charAt(text, index));
    }

    /** Where the search for a reply's marked answers begins. */
    static int searchStart(String reply) {
        return Math.max(0, reply.length() - SEARCHED);
    }
}
