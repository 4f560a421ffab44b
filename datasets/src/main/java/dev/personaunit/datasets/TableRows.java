package dev.personaunit.datasets;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Turns the records of a CSV file, a TSV file or a sheet into rows. */
final class TableRows {
    /**
     * One record.
     *
     * @param faults by column, why a cell of a sheet cannot be used
     * @param numbers the columns in which a sheet has a number
     */
    record Line(long number, List<String> cells, Map<Integer, String> faults, Set<Integer> numbers) {}

    private static final Pattern MMLU_FILE = Pattern.compile("(\\w+)_(?:test|val|dev)\\.\\w+$");

    private final TableLayout layout;
    private final List<String> keys;
    private final String mmluSubject;

    TableRows(TableLayout layout, String fileName) {
        this.layout = layout;
        this.keys = layout.columns().stream().map(Row::key).toList();
        Matcher subject = MMLU_FILE.matcher(fileName);
        this.mmluSubject = subject.find() ? subject.group(1) : "";
    }

    void read(RowLimit in, Consumer<Row> rows, UnusedData leftovers) throws IOException {
        CSVFormat format = Objects.requireNonNull(layout.format());
        StrayQuotes quotes = new StrayQuotes(format.getDelimiterString(), keys.size());
        try (CSVParser parser = format.parse(in)) {
            Iterator<CSVRecord> records = parser.iterator();
            for (long index = 0; records.hasNext(); index++) {
                Line line = new Line(in.line(), TableLayout.cells(records.next()), Map.of(), Set.of());
                quotes.check(line.number(), line.cells());
                add(index, line, rows);
                in.startRow(parser.getCurrentLineNumber() + 1);
            }
            quotes.report(leftovers);
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException) {
                throw new DatasetException(
                        "a cell that opens with a quote does not close with one. Put the whole cell"
                                + " in quotes, and double each quote inside it.",
                        e);
            }
            throw e;
        }
    }

    /** Takes the record at this index, from 0. */
    void add(long index, Line line, Consumer<Row> rows) {
        List<String> cells = line.cells();
        if (index < layout.firstRow()) {
            checkIsTitle(cells);
        } else if (TableLayout.filled(cells) > 0 && !isHeader(cells)) {
            Row row = row(cells, line.number());
            line.faults().forEach((column, fault) -> row.spoil(key(column), fault));
            line.numbers().forEach(column -> row.markNumber(key(column)));
            rows.accept(row);
        }
    }

    /** An unnamed column gets a key that no name can have. */
    private String key(int column) {
        return column >= keys.size() || keys.get(column).isEmpty() ? "#" + column : keys.get(column);
    }

    /** Files that were joined end to end repeat their header. */
    private boolean isHeader(List<String> cells) {
        return cells.equals(layout.columns());
    }

    /** A sheet that was sorted with its header has data above it, which must not vanish as a title. */
    private void checkIsTitle(List<String> cells) {
        long asFullAsData = layout.mmlu() ? 2 : Math.max(2, Math.min(3, TableLayout.filled(layout.columns())));
        if (TableLayout.filled(cells) >= asFullAsData && !isHeader(cells)) {
            throw new DatasetException(
                    layout.mmlu()
                            ? "this is neither a header with a question column nor a row of MMLU. Name the columns "
                                    + DatasetKind.QUESTIONS.usualColumns + "."
                            : "this row looks like data, but is above the header. Move it below, or delete it.");
        }
    }

    private Row row(List<String> cells, long line) {
        // In a sheet, no separator can have split a cell, so what stands beside the table is a note.
        if (layout.format() != null
                && cells.size() > keys.size()
                && TableLayout.filled(cells.subList(keys.size(), cells.size())) > 0) {
            throw new DatasetException("the row has " + cells.size() + " cells, but there are " + keys.size()
                    + " columns. Put quotes around each cell that holds the separator.");
        }
        Row row = new Row(line);
        for (int i = 0; i < Math.max(keys.size(), cells.size()); i++) {
            String name = i < keys.size() ? layout.columns().get(i) : "";
            row.put(key(i), name.isEmpty() ? "#" + (i + 1) : name, i < cells.size() ? cells.get(i) : "");
        }
        if (layout.mmlu()) {
            if (!TableLayout.isMmlu(cells)) {
                throw new DatasetException("the file has no header, so it is read as MMLU: a question, four options and"
                        + " a letter from A to D. Correct this row, or add a header.");
            }
            row.put("source", "mmlu");
            row.put("category", mmluSubject);
        }
        return row;
    }
}
