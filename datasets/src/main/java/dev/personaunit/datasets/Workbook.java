package dev.personaunit.datasets;

import dev.personaunit.datasets.TableRows.Line;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** Streams the rows of an {@code .xlsx} file, from the visible sheet whose header fits best. */
final class Workbook {
    private record Table(Sheet sheet, TableLayout layout) {}

    private final String name;
    private final DatasetKind kind;
    private final UnusedData leftovers;
    private String sheetName = "";
    private long row = 1;

    Workbook(String name, DatasetKind kind, UnusedData leftovers) {
        this.name = name;
        this.kind = kind;
        this.leftovers = leftovers;
    }

    /** The words that stand before a row's number in a message. */
    String place() {
        return "sheet " + DatasetText.quote(sheetName) + ", row";
    }

    /** The row that is being read. */
    long row() {
        return row;
    }

    void read(byte[] bytes, Consumer<Row> rows) throws IOException {
        try (WorkbookParts parts = new WorkbookParts(bytes);
                ReadableWorkbook book = library(
                        () -> new ReadableWorkbook(new ByteArrayInputStream(bytes), new ReadingOptions(true, false)))) {
            Table table = choose(book);
            if (table != null) {
                sheetName = table.sheet().getName();
                read(table, parts.mergedRows(table.sheet().getId()), rows);
            }
        }
    }

    /** Null if every sheet is empty. */
    private @Nullable Table choose(ReadableWorkbook book) throws IOException {
        List<String> filled = new ArrayList<>();
        String start = "";
        Table best = null;
        for (Sheet sheet : book.getSheets()
                .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                .toList()) {
            List<List<String>> records = firstRecords(sheet);
            if (records.isEmpty()) {
                continue;
            }
            if (filled.isEmpty()) {
                sheetName = sheet.getName();
                start = String.join(", ", records.get(0));
            }
            filled.add(sheet.getName());
            TableLayout layout = TableLayout.ofSheet(records, kind);
            if (layout != null
                    && (best == null || layout.score() > best.layout().score())) {
                best = new Table(sheet, layout);
            }
        }
        if (best == null) {
            if (filled.isEmpty()) {
                return null;
            }
            throw TableLayout.noHeader(start, kind);
        }
        filled.remove(best.sheet().getName());
        if (!filled.isEmpty()) {
            leftovers.warn("only the sheet " + DatasetText.quote(best.sheet().getName()) + " was read, and not "
                    + DatasetText.named("sheet", filled) + ". Move any " + kind.plural
                    + " to that sheet, and hide the others.");
        }
        return best;
    }

    private static List<List<String>> firstRecords(Sheet sheet) throws IOException {
        try (Stream<Line> lines = lines(sheet)) {
            return library(() ->
                    lines.limit(TableLayout.SEARCHED_RECORDS).map(Line::cells).toList());
        }
    }

    private void read(Table table, Map<WorkbookParts.Place, Long> merged, Consumer<Row> rows) throws IOException {
        TableRows records = new TableRows(table.layout(), name);
        // By column: the line whose merged cell reaches furthest down.
        Map<Integer, Line> tops = new HashMap<>();
        try (Stream<Line> stream = lines(table.sheet())) {
            Iterator<Line> lines = stream.iterator();
            for (long index = 0; library(lines::hasNext); index++) {
                Line line = lines.next();
                row = line.number();
                if (index >= table.layout().firstRow()) {
                    fillMerged(line, merged, tops);
                }
                records.add(index, line, rows);
            }
        }
    }

    /** A cell that is merged over several rows shows its text in each, but holds it only in the first. */
    private static void fillMerged(Line line, Map<WorkbookParts.Place, Long> merged, Map<Integer, Line> tops) {
        for (int column = 0; column < line.cells().size(); column++) {
            if (merged.containsKey(new WorkbookParts.Place(line.number(), column))) {
                tops.put(column, line);
            }
        }
        tops.forEach((column, top) -> {
            if (line.number() <= merged.getOrDefault(new WorkbookParts.Place(top.number(), column), 0L)) {
                while (line.cells().size() <= column) {
                    line.cells().add("");
                }
                line.cells().set(column, top.cells().get(column));
                line.faults().compute(column, (key, none) -> top.faults().get(column));
            }
        });
    }

    /** The rows that hold anything. */
    private static Stream<Line> lines(Sheet sheet) throws IOException {
        return library(sheet::openStream)
                .map(Workbook::line)
                .filter(line -> !line.cells().isEmpty());
    }

    private static Line line(org.dhatim.fastexcel.reader.Row cells) {
        Line line = new Line(cells.getRowNum(), new ArrayList<>(), new HashMap<>(), new HashSet<>());
        for (Cell cell : cells) {
            if (cell != null && cell.getValue() instanceof Number) {
                line.numbers().add(line.cells().size());
            }
            try {
                line.cells().add(cell == null ? "" : DatasetText.clean(SheetCells.shown(cell)));
            } catch (DatasetException e) {
                // It matters only if its column is used.
                line.faults().put(line.cells().size(), "the cell " + cell.getAddress() + " " + e.getMessage());
                line.cells().add("?");
            }
        }
        while (!line.cells().isEmpty()
                && line.cells().get(line.cells().size() - 1).isEmpty()) {
            line.cells().remove(line.cells().size() - 1);
        }
        return line;
    }

    /** The library meets a damaged file with whatever exception happens. */
    private static <T> T library(Callable<T> call) throws IOException {
        try {
            return call.call();
        } catch (Exception e) {
            throw new IOException(e);
        }
    }
}
