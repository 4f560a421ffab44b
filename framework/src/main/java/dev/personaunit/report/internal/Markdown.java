package dev.personaunit.report.internal;

import dev.personaunit.internal.Text;
import java.util.regex.Pattern;

/** Keeps users' text from becoming markup in a pull-request comment. */
public final class Markdown {

    private static final Pattern WHITESPACE = Pattern.compile("[\\s\\p{Zl}\\p{Zp}]+");

    /** Inline markup, what makes a bare address a link, and what starts a list or underlines a heading. */
    private static final Pattern MARKUP =
            Pattern.compile("[\\\\`*_\\[\\]|~#$&]|:(?=//)|(?<=(?i:www))\\.|^[-+=]|(?<=^\\d{1,9})[.)](?= |$)");

    /** GitHub finds mentions, issue numbers and emoji after it has undone escapes, so these are split instead. */
    private static final Pattern REFERENCE = Pattern.compile("@|(?:#|\\b(?i:gh)-)(?=\\d)|:(?=[\\w\\\\+-]{1,60}:)");

    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private static final String ZERO_WIDTH_SPACE = "&#8203;";

    private Markdown() {}

    /** Lines in a code block, whose fence is longer than any run of backticks that could close it early. */
    static String fenced(String language, String lines) {
        int longest = BACKTICKS
                .matcher(lines)
                .results()
                .mapToInt(run -> run.group().length())
                .max()
                .orElse(0);
        String fence = "`".repeat(Math.max(3, longest + 1));
        return fence + language + "\n" + lines + fence + "\n";
    }

    /** The text on one line, safe in a heading, a paragraph, a list item or a table cell. Not for a code span. */
    public static String escape(String text) {
        String line = Text.printable(WHITESPACE.matcher(text).replaceAll(" ")).strip();
        String escaped = MARKUP.matcher(line).replaceAll("\\\\$0");
        return REFERENCE
                .matcher(escaped)
                .replaceAll("$0" + ZERO_WIDTH_SPACE)
                .replace("<", "&lt;")
                .replace(">", "&gt;");
    }
}
