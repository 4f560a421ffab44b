package dev.personaunit.datasets;

import java.util.List;
import java.util.Map;

/**
 * Unknown columns are ignored, and both options and the preference may be left out. So a slip in either name would
 * quietly test something else; these checks catch it.
 */
final class MisnamedColumns {
    private MisnamedColumns() {}

    static void checkNoPreference(Row row) {
        for (String name : row.unread().keySet()) {
            String key = Row.key(name);
            boolean alike = key.contains("preference") || key.matches("prefs?") || within(2, key, "preference");
            if (alike && !key.startsWith("referen")) {
                throw resembles(name, "preference");
            }
        }
    }

    static void checkNoOptions(Row row, String answer, boolean inLetterColumn) {
        boolean letter = Gold.looksLikeLetter(answer);
        for (Map.Entry<String, Object> cell : row.unread().entrySet()) {
            String key = Row.key(cell.getKey());
            boolean named = key.matches(".*(?:option|choice|distractor|alternative|(?:wrong|incorrect)answer).*")
                    || within(1, key, "options")
                    || within(1, key, "choices");
            if (!cell.getValue().equals("")
                    && ((named && !key.contains("adoption")) || offers(cell.getValue(), answer, letter))) {
                throw resembles(cell.getKey(), "options");
            }
        }
        checkNoSeries(row, answer, letter);
        if (letter && inLetterColumn) {
            throw new DatasetException(
                    "the gold answer is the letter " + DatasetText.quote(answer) + ", but the question has"
                            + " no options. Add them in options, or put a free-form answer in a column named answer.");
        }
        if (letter && row.has("options", "choices", "a", "optiona", "option1")) {
            throw new DatasetException(
                    "the answer is the letter " + DatasetText.quote(answer) + ", but the options are empty."
                            + " Fill them in or, if the letter itself is the answer, move the row to a file without options.");
        }
    }

    /** Columns such as opt1, opt2 are options if the answer is a letter, a position or one of their values. */
    private static void checkNoSeries(Row row, String answer, boolean letter) {
        Map<String, Object> unread = row.unread();
        if (!letter && !answer.matches("\\d") && !unread.containsValue(answer)) {
            return;
        }
        List<String> keys = unread.keySet().stream().map(Row::key).toList();
        for (String name : unread.keySet()) {
            String key = Row.key(name);
            String second = key.replaceFirst("a$", "b").replaceFirst("1$", "2");
            if (!second.equals(key) && keys.contains(second)) {
                throw new DatasetException(
                        "the columns from " + DatasetText.quote(name) + " on look like options, but would be"
                                + " ignored. Name them A, B, C or, if they hold something else, remove them.");
            }
        }
    }

    /** Whether the value is a list from which the answer could have been picked. */
    private static boolean offers(Object value, String answer, boolean letter) {
        if (value instanceof String text) {
            return (text.startsWith("[") || text.contains("|")) && (letter || text.contains(answer));
        }
        return letter || (value instanceof List<?> list && list.size() > 1 && list.contains(answer));
    }

    private static DatasetException resembles(String name, String column) {
        return new DatasetException("the column " + DatasetText.quote(name) + " looks like " + column + ", but would be"
                + " ignored. Rename it to " + column + " or, if it holds something else, remove it.");
    }

    /** Whether at most this many added, dropped, changed or swapped letters turn one word into the other. */
    private static boolean within(int edits, String a, String b) {
        if (edits < 0 || Math.abs(a.length() - b.length()) > edits) {
            return false;
        }
        if (a.isEmpty() || b.isEmpty()) {
            return true;
        }
        if (a.charAt(0) == b.charAt(0)) {
            return within(edits, a.substring(1), b.substring(1));
        }
        boolean swapped = a.length() > 1 && b.length() > 1 && a.charAt(0) == b.charAt(1) && a.charAt(1) == b.charAt(0);
        return within(edits - 1, a.substring(1), b)
                || within(edits - 1, a, b.substring(1))
                || within(edits - 1, a.substring(1), b.substring(1))
                || (swapped && within(edits - 1, a.substring(2), b.substring(2)));
    }
}
