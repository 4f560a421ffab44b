package dev.personaunit.datasets;

import java.util.List;

/** Finds the rows that two stray quotes have made into one cell, which is valid CSV and so no error. */
final class StrayQuotes {
    /** A row may leave out its last cells, but hardly a question, its options and its answer. */
    private static final int FEWEST_CELLS = 3;

    private final String separator;
    private final int columns;
    private long firstLine;
    private int found;

    StrayQuotes(String separator, int columns) {
        this.separator = separator;
        this.columns = columns;
    }

    void check(long line, List<String> cells) {
        for (int column = 0; column < cells.size(); column++) {
            if (holdsRows(cells.get(column), column, cells.size() - 1 - column) && found++ == 0) {
                firstLine = line;
            }
        }
    }

    void report(UnusedData leftovers) {
        if (found > 0) {
            leftovers.warn("a quoted cell in the row at line " + firstLine
                    + " runs over lines that look like rows, and those were not loaded"
                    + (found > 1 ? " (" + DatasetText.count(found, "such cell") + " in all)" : "")
                    + ". If a quote is part of a cell's text, put the whole cell in quotes and double that one.");
        }
    }

    /** Whether each line would be a row, were it not for the quotes. In prose, a space follows a comma. */
    private boolean holdsRows(String cell, int cellsBefore, int cellsAfter) {
        if (!cell.contains("\n") || !cell.replace(separator + " ", "").contains(separator)) {
            return false;
        }
        List<String> lines = cell.lines().filter(line -> !line.isBlank()).toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            int cells = 1
                    + line.length()
                    - line.replace(separator, "").length()
                    + (i == 0 ? cellsBefore : 0)
                    + (i == lines.size() - 1 ? cellsAfter : 0);
            if (cells > columns || cells < Math.min(columns, FEWEST_CELLS)) {
                return false;
            }
        }
        return true;
    }
}
