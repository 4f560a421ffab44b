package dev.personaunit.datasets;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * A table's separator and columns, found from its first lines.
 *
 * @param firstRow the index of the first record below the header
 * @param mmlu whether the table has no header, and the columns are those of MMLU
 */
record TableLayout(CSVFormat format, List<String> columns, int firstRow, boolean mmlu) {
    private static final int SEARCHED_RECORDS = 50;
    private static final List<String> MMLU_COLUMNS = List.of("question", "A", "B", "C", "D", "gold_option");

    static TableLayout find(String start, boolean tabsFirst, Kind kind) {
        TableLayout best = null;
        long bestScore = 0;
        for (char separator : (tabsFirst ? "\t,;|" : ",;\t|").toCharArray()) {
            CSVFormat format = CSVFormat.RFC4180
                    .builder()
                    .setDelimiter(separator)
                    .setIgnoreSurroundingSpaces(true)
                    .get();
            List<List<String>> records = firstRecords(start, format);
            for (int i = 0; i < records.size(); i++) {
                List<String> cells = records.get(i);
                long score = kind.headerScore(cells);
                // One known name alone may be a title, which the header below it then outweighs.
                if (score > bestScore || (score == 1 && best != null && best.isTitleAbove(cells))) {
                    best = new TableLayout(format, cells, i + 1, false);
                    bestScore = score;
                } else if (kind == Kind.QUESTIONS && best == null && isMmlu(cells)) {
                    best = new TableLayout(format, MMLU_COLUMNS, i, true);
                    bestScore = 1;
                }
            }
        }
        if (best == null) {
            throw new DatasetException("no header was found. The file starts with "
                    + Text.quote(start.strip().lines().findFirst().orElse("")) + "; put a row above the " + kind.plural
                    + " that names the columns " + kind.usualColumns + ".");
        }
        return best;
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
        return Text.cleanAll(Arrays.asList(record.values()));
    }
}
