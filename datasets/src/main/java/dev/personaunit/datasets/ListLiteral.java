package dev.personaunit.datasets;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses a flat list in one cell: JSON, Python's {@code ['a', "b's"]} or NumPy's {@code ['a' 'b']}. */
final class ListLiteral {
    private static final Pattern BARE =
            Pattern.compile("(?:[-+]?(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?|[Tt]rue|[Ff]alse)(?=[\\s,\\]])");

    private final String text;
    private final String column;
    private int at = 1;

    private ListLiteral(String text, String column) {
        this.text = text;
        this.column = column;
    }

    /** The text must start with its opening bracket. Numbers are kept as written. */
    static List<String> parse(String text, String column) {
        return new ListLiteral(text, column).entries();
    }

    private List<String> entries() {
        List<String> entries = new ArrayList<>();
        boolean commas = false;
        boolean spaces = false;
        skipSpace();
        while (peek() != ']') {
            entries.add(peek() == '\'' || peek() == '"' ? quoted() : bare());
            boolean spaced = skipSpace();
            if (peek() == ',') {
                commas = true;
                at++;
                skipSpace();
            } else if (peek() != ']') {
                spaces = true;
                if (!spaced) {
                    throw malformed("a quote inside an entry has no backslash before it");
                }
            }
            // Python would join the two entries and NumPy would not, which moves every later letter.
            if (commas && spaces) {
                throw malformed("a comma is missing");
            }
        }
        if (++at < text.length()) {
            throw malformed("text follows the closing bracket");
        }
        return entries;
    }

    private String bare() {
        Matcher bare = BARE.matcher(text).region(at, text.length());
        if (!bare.lookingAt()) {
            throw malformed("an entry is not in straight quotes");
        }
        at = bare.end();
        return bare.group();
    }

    private String quoted() {
        char quote = next();
        StringBuilder entry = new StringBuilder();
        for (char c = next(); c != quote; c = next()) {
            if (c == '\\') {
                entry.append(escape(next()));
            } else {
                entry.append(c);
            }
        }
        return entry.toString();
    }

    private String escape(char c) {
        return switch (c) {
            case '\\', '\'', '"', '/' -> String.valueOf(c);
            case 'n' -> "\n";
            case 'r' -> "\r";
            case 't' -> "\t";
            // Before a letter these are LaTeX, as in \beta and \frac, and not a backspace or a form feed.
            case 'b' -> Character.isLetter(peek()) ? "\\b" : "\b";
            case 'f' -> Character.isLetter(peek()) ? "\\f" : "\f";
            case 'x' -> codePoint(c, 2);
            case 'u' -> codePoint(c, 4);
            case 'U' -> codePoint(c, 8);
            default -> "\\" + c;
        };
    }

    private String codePoint(char escape, int digits) {
        int end = at + digits;
        if (end > text.length()
                || !text.substring(at, end).chars().allMatch(HexFormat::isHexDigit)
                || !Character.isValidCodePoint(HexFormat.fromHexDigits(text, at, end))) {
            return "\\" + escape;
        }
        at = end;
        return Character.toString(HexFormat.fromHexDigits(text, end - digits, end));
    }

    private boolean skipSpace() {
        int start = at;
        while (Text.isSpace(peek())) {
            at++;
        }
        return at > start;
    }

    private char next() {
        char c = peek();
        at++;
        return c;
    }

    private char peek() {
        if (at >= text.length()) {
            throw malformed("a closing quote or bracket is missing");
        }
        return text.charAt(at);
    }

    private DatasetException malformed(String cause) {
        return new DatasetException(column + " is not a valid list: " + cause + ", at character " + (at + 1) + " of "
                + Text.quote(text) + ". Write it as [\"one\", \"two\"].");
    }
}
