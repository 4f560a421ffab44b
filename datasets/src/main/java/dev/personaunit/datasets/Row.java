package dev.personaunit.datasets;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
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

    private static final List<Object> EMPTY = List.of("", List.of(), Map.of());

    private final long line;
    private final Map<String, Cell> cells = new LinkedHashMap<>();
    private final Set<String> repeated = new HashSet<>();
    private final Set<String> consulted = new HashSet<>();
    private final Set<String> used = new HashSet<>();
    private final Set<String> numbers = new HashSet<>();
    private final Map<String, String> faults = new HashMap<>();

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
        Cell earlier = cells.put(key, new Cell(name, value instanceof String text ? DatasetText.clean(text) : value));
        if (earlier != null) {
            repeated.add(key);
            if (value.equals("")) {
                cells.put(key, earlier);
            }
        }
    }

    /** Makes it an error to use this cell. */
    void spoil(String key, String fault) {
        faults.put(key, fault);
    }

    /** Notes that the file has a number here, so that its point is a decimal point in any language. */
    void markNumber(String key) {
        numbers.add(key);
    }

    /** Whether the one of these columns that was used has a number. */
    boolean isNumber(String... keys) {
        return !numbers.isEmpty() && Arrays.stream(keys).anyMatch(key -> used.contains(key) && numbers.contains(key));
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
                        "two columns are named " + DatasetText.quote(cell.name()) + ". Rename or delete one.");
            }
            if (cell != null && !cell.value().equals("")) {
                take(key);
                return cell.value();
            }
        }
        return null;
    }

    /** Notes that this cell's value is in an item. */
    void take(String key) {
        if (faults.containsKey(key)) {
            throw new DatasetException(faults.get(key));
        }
        used.add(key);
    }

    /** The first of these columns that is filled, or an empty string. */
    String text(String... keys) {
        return Cells.text(value(keys), keys[0]);
    }

    /** The text of a column whose name older files may use for something else, which is then left unused. */
    String textIfPlain(String key) {
        pass(key);
        Cell cell = cells.get(key);
        return cell != null && cell.value() instanceof String && !repeated.contains(key) ? text(key) : "";
    }

    /** Leaves these columns unused, though their names are known. */
    void pass(String... keys) {
        Collections.addAll(consulted, keys);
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
            throw new DatasetException("the column before " + DatasetText.quote(stranded.name())
                    + " in its series is missing. Name the columns without a gap.");
        }
        while (!values.isEmpty() && values.get(values.size() - 1).isEmpty()) {
            values.remove(values.size() - 1);
        }
        return values;
    }

    /** The names of the filled columns whose values nothing has taken. */
    List<String> unused() {
        return unused(cells.keySet().toArray(String[]::new));
    }

    /** The same, among these columns. */
    List<String> unused(String... keys) {
        List<String> names = new ArrayList<>();
        for (String key : keys) {
            Cell cell = cells.get(key);
            if (cell != null && !used.contains(key) && !EMPTY.contains(cell.value())) {
                names.add(cell.name());
            }
        }
        return names;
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
