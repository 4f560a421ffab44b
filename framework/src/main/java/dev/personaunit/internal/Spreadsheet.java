package dev.personaunit.internal;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** A CSV file in which users' text stays text when a spreadsheet opens it. */
public final class Spreadsheet {
    /** The start of a cell that a spreadsheet would run. */
    public static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@\uFF1D\uFF0B\uFF0D\uFF20]|[\\t\\r]");

    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

    private Spreadsheet() {}

    /** Null cells are empty. The rows are streamed, so a large run is never held twice. */
    public static void write(Path file, List<String> header, Stream<? extends List<? extends @Nullable Object>> rows) {
        AtomicFiles.write(file, out -> {
            CSVPrinter csv = new CSVPrinter(out, CSVFormat.DEFAULT);
            csv.printRecord(header);
            for (Iterator<? extends List<? extends @Nullable Object>> row = rows.iterator(); row.hasNext(); ) {
                for (Object value : row.next()) {
                    csv.print(cell(value));
                }
                csv.println();
            }
        });
    }

    private static String cell(@Nullable Object value) {
        String text = Objects.toString(value, "").replace('\0', '\uFFFD');
        return !text.isEmpty()
                        && FORMULA.matcher(text).lookingAt()
                        && !NUMBER.matcher(text).matches()
                ? "'" + text
                : text;
    }
}
