package dev.personaunit.datasets;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses a list in one cell: JSON, Python's {@code ['a', "b's"]} or NumPy's {@code ['a' 'b']}. */
final class ListLiteral {
    /** How a NumPy array starts inside another value. */
    static final String ARRAY = "array([";

    private static final Pattern BARE =
            Pattern.compile("(?:[-+]?(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?|[Tt]rue|[Ff]alse)(?=[\\s,:}\\]])");
    private static final Pattern ARRAY_END = Pattern.compile("(?:,\\s*+dtype=[\\w<>|']++)?\\)");
    private static final Pattern COLON = Pattern.compile("\\s*+:\\s*+");
    private static final Pattern FIELD_END = Pattern.compile("\\s*+(?:,\\s*+|(?=}))");
    private static final int MAX_DEPTH = 50;

    private final String text;
    private final String column;
    private int at;

    private ListLiteral(String text, String column) {
        this.text = text;
        this.column = column;
    }

    /** The text must start with its opening bracket, or with {@link #ARRAY}. Numbers are kept as written. */
    static List<String> parse(String text, String column) {
        return ((List<?>) parseNested(text, column))
                .stream()
                        .map(entry -> entry instanceof String plain ? plain : Cells.text(entry, column))
                        .toList();
    }

    /** Also takes Python's dictionaries, with lists or arrays in them, as a data frame writes them. */
    static Object parseNested(String text, String column) {
        ListLiteral literal = new ListLiteral(text, column);
        Object value = literal.value(0);
        if (literal.at < text.length()) {
            throw literal.malformed("text follows the closing bracket");
        }
        return value;
    }

    private Object value(int depth) {
        if (depth > MAX_DEPTH) {
            throw malformed("it is nested too deeply");
        }
        if (text.startsWith(ARRAY, at)) {
            at += ARRAY.length() - 1;
            List<Object> entries = entries(depth);
            take(ARRAY_END, "the array is not closed");
            return entries;
        }
        return switch (peek()) {
            case '[' -> entries(depth);
            case '{' -> fields(depth);
            case '\'', '"' -> quoted();
            default -> take(BARE, "an entry is not in straight quotes");
        };
    }

    private Map<String, Object> fields(int depth) {
        Map<String, Object> fields = new LinkedHashMap<>();
        at++;
        skipSpace();
        while (peek() != '}') {
            String name = value(depth + 1).toString();
            take(COLON, "a colon is missing");
            if (fields.put(name, value(depth + 1)) != null) {
                throw malformed("the name " + DatasetText.quote(name) + " is repeated");
            }
            take(FIELD_END, "a comma is missing");
        }
        at++;
        return fields;
    }

    private List<Object> entries(int depth) {
        List<Object> entries = new ArrayList<>();
        at++;
        boolean commas = false;
        boolean spaces = false;
        skipSpace();
        while (peek() != ']') {
            entries.add(value(depth + 1));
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
        at++;
        return entries;
    }

    private String take(Pattern pattern, String otherwise) {
        Matcher next = pattern.matcher(text).region(at, text.length());
        if (!next.lookingAt()) {
            throw malformed(otherwise);
        }
        at = next.end();
        return next.group();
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
        while (DatasetText.isSpace(peek())) {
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
                + DatasetText.quote(text) + ". Write it as [\"one\", \"two\"].");
    }
}
