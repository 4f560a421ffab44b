package dev.personaunit.datasets;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a row's value as the type that its column needs. */
final class Cells {
    private static final Pattern NESTED = Pattern.compile("(?:\\[\\s*)?\\{");
    private static final Pattern PYTHON = Pattern.compile("(?:\\[\\s*)?\\{\\s*['\\d]");

    private Cells() {}

    static String text(@Nullable Object value, String column) {
        if (value == null) {
            return "";
        }
        if (value instanceof String text) {
            return DatasetText.clean(text);
        }
        throw new DatasetException(column + " holds a list or an object where text belongs: "
                + DatasetText.quote(value.toString()) + ". Give one piece of text.");
    }

    /** Parses an object, or a list of objects, that JSON or Python wrote into one cell. Other values stay as they are. */
    static @Nullable Object nested(@Nullable Object value, String column) {
        if (!(value instanceof String text) || !NESTED.matcher(text).lookingAt()) {
            return value;
        }
        return PYTHON.matcher(text).lookingAt() ? ListLiteral.parseNested(text, column) : JsonRows.parse(text, column);
    }

    /** A list as JSON, Python or NumPy write it, or as people type it: one entry a line, or with bars between. */
    static List<String> list(@Nullable Object value, String column) {
        if (value instanceof List<?> entries) {
            return entries.stream().map(entry -> text(entry, column)).toList();
        }
        if (!(value instanceof String text)) {
            throw new DatasetException(column + " is not a list. Write it as [\"one\", \"two\"].");
        }
        if (text.startsWith("[") || text.startsWith(ListLiteral.ARRAY)) {
            return DatasetText.cleanAll(ListLiteral.parse(text, column));
        }
        if (text.contains("\n")) {
            return DatasetText.cleanFilled(text.lines());
        }
        List<String> entries =
                Arrays.stream(text.split("\\|")).map(DatasetText::clean).toList();
        // The bar may belong to an entry, as in |x|, and a wrong guess would move every later letter.
        if (entries.isEmpty() || entries.contains("")) {
            throw new DatasetException(column + " has a bar with no entry before it: " + DatasetText.quote(text)
                    + ". Write it as [\"one\", \"two\"].");
        }
        return entries;
    }
}
