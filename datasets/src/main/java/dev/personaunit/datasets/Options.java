package dev.personaunit.datasets;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A question's options, in the shapes that files give them. */
final class Options {
    private static final int MAX_OPTIONS = 26;

    private Options() {}

    /** Empty when the row has no options. */
    static List<String> of(Row row) {
        Object cell = row.value("options", "choices");
        return cell == null ? row.series("option", "options", "choice", "answer", "") : from(cell);
    }

    static List<String> from(Object cell) {
        if (cell instanceof String text && text.startsWith("{")) {
            return from(JsonRows.parse(text, "options"));
        }
        if (cell instanceof Map<?, ?> columns && columns.get("label") instanceof List<?> labels) {
            return lettered(labels, Cells.list(columns.get("text"), "options"));
        }
        if (cell instanceof Map<?, ?> byLetter) {
            Map<?, ?> sorted = new TreeMap<>(byLetter);
            return lettered(List.copyOf(sorted.keySet()), Cells.list(List.copyOf(sorted.values()), "options"));
        }
        if (cell instanceof List<?> entries && entries.stream().allMatch(Map.class::isInstance)) {
            return lettered(field(entries, "label"), field(entries, "text"));
        }
        return Cells.list(cell, "options");
    }

    private static List<String> field(List<?> entries, String name) {
        return entries.stream()
                .map(entry -> Cells.text(((Map<?, ?>) entry).get(name), "an option's " + name))
                .toList();
    }

    /** Labels out of order would make the gold letter point at another option. */
    private static List<String> lettered(List<?> labels, List<String> texts) {
        for (int i = 0; i < texts.size(); i++) {
            if (labels.size() != texts.size() || !letter(i).equalsIgnoreCase(String.valueOf(labels.get(i)))) {
                throw new DatasetException("the options are labelled " + Text.quote(labels.toString())
                        + ". Label them A, B, C in order, or give a plain list.");
            }
        }
        return texts;
    }

    static List<String> checked(List<String> options) {
        if (options.size() > MAX_OPTIONS) {
            throw new DatasetException("the question has " + options.size() + " options, and letters run out at "
                    + MAX_OPTIONS + ". Keep fewer.");
        }
        List<String> cleaned = Text.cleanAll(options);
        if (!cleaned.isEmpty() && cleaned.size() - Collections.frequency(cleaned, "") < 2) {
            throw new DatasetException("the question has too few options: " + Text.quote(cleaned.toString())
                    + ". Give at least two, as in [\"Paris\", \"Rome\"], or none for a free-form question.");
        }
        return cleaned;
    }

    static String letter(int index) {
        return Character.toString('A' + index);
    }
}
