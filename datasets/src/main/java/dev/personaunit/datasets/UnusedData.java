package dev.personaunit.datasets;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a file holds and its items do not, so that nothing is dropped in silence. */
final class UnusedData {
    /** A file whose every row has a field of its own must not fill the heap with their names. */
    private static final int MOST_COLUMNS = 1_000;

    private final Set<String> columns = new LinkedHashSet<>();
    private final Set<String> explained = new LinkedHashSet<>();
    private final Set<String> kept = new LinkedHashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    void ignore(String column) {
        if (columns.size() < MOST_COLUMNS && !kept.contains(column)) {
            columns.add(column);
        }
    }

    /** Ignores a column that nobody expects to be tested, or that has a warning of its own. */
    void skip(String column) {
        ignore(column);
        explained.add(column);
    }

    /** Notes a column that items hold for others to read. */
    void keep(String column) {
        if (kept.size() < MOST_COLUMNS) {
            kept.add(column);
        }
    }

    List<String> kept() {
        return List.copyOf(kept);
    }

    void warn(String warning) {
        warnings.add(warning);
    }

    List<String> columns() {
        return List.copyOf(columns);
    }

    List<String> warnings(boolean ofColumns) {
        List<String> all = new ArrayList<>(warnings);
        List<String> plain =
                columns.stream().filter(column -> !explained.contains(column)).toList();
        if (ofColumns && !plain.isEmpty()) {
            all.add(DatasetText.named("column", plain)
                    + (plain.size() == 1
                            ? " was ignored, so nothing in it is tested. Rename or remove it."
                            : " were ignored, so nothing in them is tested. Rename or remove them."));
        }
        return all;
    }
}
