package dev.personaunit.datasets;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * A table's separator and columns, found from its first lines.
 *
 * @param format null for a sheet of a workbook
 * @param firstRow the index of the first record below the header
 * @param mmlu whether the table has no header, and the columns are those of MMLU
 * @param score how well the header fits
 */
record TableLayout(@Nullable CSVFormat format, List<String> columns, int firstRow, boolean mmlu, long score) {
    static final int SEARCHED_RECORDS = 50;
    private static final List<String> MMLU_COLUMNS = List.of("question", "A", "B", "C", "D", "gold_option");

    static TableLayout find(String start, boolean tabsFirst, DatasetKind kind) {
        TableLayout best = null;
        for (char separator : (tabsFirst ? "\t,;|" : ",;\t|").toCharArray()) {
            CSVFormat format = CSVFormat.RFC4180
                    .builder()
                    .setDelimiter(separator)
                    .setIgnoreSurroundingSpaces(true)
                    .get();
            List<List<String>> records = firstRecords(start, format);
            TableLayout rival = best;
            best = better(rival, format, records, kind);
            // A header of one column shows no separator, so take the first that splits no row.
            if (rival != null && rival.equals(best) && rival.splitsItsOneColumn(start)) {
                best = Objects.requireNonNullElse(better(null, format, records, kind), rival);
            }
        }
        if (best == null) {
            throw noHeader(start.strip().lines().findFirst().orElse(""), kind);
        }
        return best;
    }

    /** Null if the sheet has no header. */
    static @Nullable TableLayout ofSheet(List<List<String>> records, DatasetKind kind) {
        return better(null, null, records, kind);
    }

    private static @Nullable TableLayout better(
            @Nullable TableLayout rival, @Nullable CSVFormat format, List<List<String>> records, DatasetKind kind) {
        TableLayout best = rival;
        for (int i = 0; i < records.size(); i++) {
            List<String> cells = records.get(i);
            long score = kind.headerScore(cells);
            // One known name alone may be a title, which the header below it then outweighs.
            if (score > (best == null ? 0 : best.score) || (score == 1 && best != null && best.isTitleAbove(cells))) {
                best = new TableLayout(format, cells, i + 1, false, score);
            } else if (kind == DatasetKind.QUESTIONS && best == null && isMmlu(cells)) {
                best = new TableLayout(format, MMLU_COLUMNS, i, true, 1);
            }
        }
        return best;
    }

    static DatasetException noHeader(String firstLine, DatasetKind kind) {
        return new DatasetException("no header was found. The file starts with " + DatasetText.quote(firstLine)
                + "; put a row above the " + kind.plural + " that names the columns " + kind.usualColumns + ".");
    }

    private boolean splitsItsOneColumn(String start) {
        return columns.size() == 1
                && firstRecords(start, Objects.requireNonNull(format)).stream()
                        .skip(firstRow)
                        .anyMatch(cells -> filled(cells) > 1);
    }

    private boolean isTitleAbove(List<String> cells) {
        return filled(columns) == 1 && filled(cells) > 1;
    }

    static int filled(List<String> cells) {
        return cells.size() - Collections.frequency(cells, "");
    }

    static boolean isMmlu(List<String> cells) {
        return cells.size() >= MMLU_COLUMNS.size()
                && filled(cells.subList(MMLU_COLUMNS.size(), cells.size())) == 0
                && cells.get(MMLU_COLUMNS.size() - 1).matches("[A-Da-d]");
    }

    private static List<List<String>> firstRecords(String start, CSVFormat format) {
        List<List<String>> records = new ArrayList<>();
        CSVFormat lenient =
                format.builder().setLenientEof(true).setTrailingData(true).get();
        try (CSVParser parser = lenient.parse(new StringReader(start))) {
            parser.stream().limit(SEARCHED_RECORDS).forEach(record -> records.add(cells(record)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return records;
    }

    static List<String> cells(CSVRecord record) {
        return DatasetText.cleanAll(Arrays.asList(record.values()));
    }
}
