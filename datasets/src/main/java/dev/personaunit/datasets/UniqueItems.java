package dev.personaunit.datasets;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Collects a file's items, and refuses a repeat, which would count twice in every rate. */
final class UniqueItems<T> {
    private final List<T> items = new ArrayList<>();
    private final Map<String, Long> lines = new HashMap<>();

    boolean contains(String id) {
        return lines.containsKey(id);
    }

    void add(T item, String id, Row row) {
        Long first = lines.putIfAbsent(id, row.line());
        if (first != null) {
            throw new DatasetException(
                    id.equals(row.text("id"))
                            ? "the id " + DatasetText.quote(id) + " is repeated from line " + first
                                    + ". Give each row its own."
                            : "the row is repeated from line " + first + ". Delete one, or give each its own id.");
        }
        items.add(item);
    }

    List<T> toList() {
        return List.copyOf(items);
    }
}
