package dev.personaunit.datasets;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One record of a file in any format. A value is a string, or a list or map of values. */
final class Row {
    private record Cell(String name, Object value) {}

    private static final Pattern NOT_IN_KEY = Pattern.compile("[^\\p{L}\\p{N}]+");

    private final long line;
    private final Map<String, Cell> cells = new LinkedHashMap<>();
    private final Set<String> repeated = new HashSet<>();
    private final Set<String> consulted = new HashSet<>();

    Row(long line) {
        this.line = line;
    }

    /** A column's name without case, spacing or punctuation: {@code Gold Option} is {@code gold_option}. */
    static String key(String name) {
        return NOT_IN_KEY.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }

    void put(String name, Object value) {
        put(key(name), name, value);
    }

    void put(String key, String name, Object value) {
        if (cells.put(key, new Cell(name, value instanceof String text ? Text.clean(text) : value)) != null) {
            repeated.add(key);
        }
    }

    long line() {
        return line;
    }

    /** Whether any of these columns exists, filled or not. */
    boolean has(String... keys) {
        return !Collections.disjoint(cells.keySet(), Arrays.asList(keys));
    }

    /** The first of these columns that is filled. */
    @Nullable
    Object value(String... keys) {
        Collections.addAll(consulted, keys);
        for (String key : keys) {
            Cell cell = cells.get(key);
            if (cell != null && repeated.contains(key)) {
                throw new DatasetException(
                        "two columns are named " + Text.quote(cell.name()) + ". Rename or delete one.");
            }
            if (cell != null && !cell.value().equals("")) {
                return cell.value();
            }
        }
        return null;
    }

    /** The first of these columns that is filled, or an empty string. */
    String text(String... keys) {
        return Cells.text(value(keys), keys[0]);
    }

    /** A list spread over columns, such as A, B, C or fact_1, fact_2, without the empty cells at its end. */
    List<String> series(String... prefixes) {
        for (String prefix : prefixes) {
            // Bare numbers are left out: spreadsheets and data frames give them to unnamed columns.
            List<String> values = prefix.isEmpty() ? List.of() : series(i -> prefix + (has(prefix + 0) ? i : i + 1));
            if (values.isEmpty()) {
                values = series(i -> prefix + Character.toString('a' + i));
            }
            if (!values.isEmpty()) {
                return values;
            }
        }
        return List.of();
    }

    private List<String> series(IntFunction<String> keyAt) {
        List<String> values = new ArrayList<>();
        while (has(keyAt.apply(values.size()))) {
            values.add(text(keyAt.apply(values.size())));
        }
        Cell stranded = cells.get(keyAt.apply(values.size() + 1));
        if (stranded != null && !values.isEmpty()) {
            throw new DatasetException("the column before " + Text.quote(stranded.name())
                    + " in its series is missing. Name the columns without a gap.");
        }
        while (!values.isEmpty() && values.get(values.size() - 1).isEmpty()) {
            values.remove(values.size() - 1);
        }
        return values;
    }

    /** The columns that nothing has asked for so far, by their names as written. */
    Map<String, Object> unread() {
        Map<String, Object> unread = new LinkedHashMap<>();
        cells.forEach((key, cell) -> {
            if (!consulted.contains(key)) {
                unread.put(cell.name(), cell.value());
            }
        });
        return unread;
    }
}
