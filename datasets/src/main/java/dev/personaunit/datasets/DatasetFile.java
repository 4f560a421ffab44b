package dev.personaunit.datasets;

import dev.personaunit.datasets.internal.TextFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A file or resource of rows. Whatever goes wrong while it is read gets its name and the line. */
final class DatasetFile {
    private static final int MAX_ROWS = 500_000;
    private static final int PREVIEW = 65_536;
    private static final String CLASSPATH = "classpath:";
    private static final Set<String> BINARY = Set.of("xls", "xlsb", "ods", "numbers", "parquet", "zip", "gz");

    private final String name;
    private final Supplier<BufferedReader> opener;
    private final Supplier<byte[]> bytes;
    private final UnusedData leftovers = new UnusedData();
    private @Nullable Workbook workbook;

    private DatasetFile(String name, Supplier<BufferedReader> opener, Supplier<byte[]> bytes) {
        this.bytes = bytes;
        this.name = name;
        this.opener = opener;
    }

    static DatasetFile at(String location, Path base) {
        if (location.isBlank()) {
            throw new DatasetException("The dataset's location is empty. Give a path, classpath:... or starter.");
        }
        if (location.startsWith(CLASSPATH)) {
            ClassLoader loader = Objects.requireNonNullElse(
                    Thread.currentThread().getContextClassLoader(), DatasetFile.class.getClassLoader());
            return resource(
                    location,
                    loader.getResource(location.substring(CLASSPATH.length()).replaceFirst("^/", "")));
        }
        try {
            return file(base.resolve(location));
        } catch (InvalidPathException e) {
            throw new DatasetException(DatasetText.quote(location) + " is not a valid path: " + e.getReason() + ".", e);
        }
    }

    static DatasetFile file(Path file) {
        return new DatasetFile(file.toString(), () -> TextFiles.open(file), () -> TextFiles.bytes(file));
    }

    static DatasetFile bundled(String name) {
        return resource(name, DatasetFile.class.getResource(name));
    }

    private static DatasetFile resource(String name, @Nullable URL url) {
        if (url == null) {
            throw new DatasetException(name + " is not on the class path. Check the name, and that the file is under"
                    + " src/test/resources.");
        }
        return new DatasetFile(name, () -> TextFiles.open(name, url), () -> TextFiles.bytes(name, url));
    }

    /** What the rows that were read held and nothing used. */
    UnusedData leftovers() {
        return leftovers;
    }

    /** Hands over each row in turn, and fails if there is none. */
    void forEachRow(DatasetKind kind, Consumer<Row> action) {
        String extension = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        if (BINARY.contains(extension)) {
            throw new DatasetException(
                    name + " is in a format that we do not read. Save it as CSV, TSV, JSON, JSON Lines or .xlsx.");
        }
        AtomicInteger count = new AtomicInteger();
        Consumer<Row> rows = row -> {
            if (count.incrementAndGet() > MAX_ROWS) {
                throw new DatasetException("the file is over the limit of 500,000 rows. Split it.");
            }
            action.accept(row);
            row.unused().forEach(leftovers::ignore);
        };
        if (extension.matches("xls[xm]")) {
            readWorkbook(kind, rows);
        } else {
            try (BufferedReader in = opener.get()) {
                parse(in, extension, kind, rows);
            } catch (IOException | UncheckedIOException e) {
                throw TextFiles.unreadable(name, e);
            }
        }
        if (count.get() == 0) {
            throw new DatasetException(name + " holds no " + kind.plural + ". Add at least one.");
        }
    }

    /** The distinct items of a kind that {@link DatasetKind#isOneText is one text}. */
    List<String> texts(DatasetKind kind) {
        Set<String> texts = new LinkedHashSet<>();
        forEachRow(kind, row -> {
            String text = row.text(kind.singular, kind.plural);
            if (text.isEmpty()) {
                throw new DatasetException("the row has no " + kind.singular + ". Write one, or delete the row.");
            }
            texts.add(text);
        });
        return List.copyOf(texts);
    }

    private void readWorkbook(DatasetKind kind, Consumer<Row> rows) {
        byte[] content = bytes.get();
        Workbook book = new Workbook(name, kind, leftovers);
        workbook = book;
        try {
            book.read(content, rows);
        } catch (DatasetException e) {
            throw error(book.row(), String.valueOf(e.getMessage()), e.getCause());
        } catch (WorkbookParts.TooLarge e) {
            throw new DatasetException(
                    name + " is over the limit of " + WorkbookParts.MAX_UNPACKED_MB + " MB when unpacked. Split it.",
                    e);
        } catch (IOException e) {
            throw new DatasetException(
                    name + " is no workbook that we can read: it may be damaged, have a password, or be in another"
                            + " format. Open it, and save it as a plain .xlsx file or as CSV.",
                    e);
        }
    }

    private void parse(BufferedReader in, String extension, DatasetKind kind, Consumer<Row> rows) throws IOException {
        String start = preview(in);
        RowLimit limited = new RowLimit(in);
        try {
            if (start.stripLeading().startsWith("```")) {
                throw new DatasetException(
                        "the file is inside a Markdown code fence. Delete its first and last lines.");
            }
            if (kind.isOneText() && extension.equals("txt")) {
                readLines(limited, kind, rows);
            } else if (start.isBlank() || isJson(extension, start)) {
                JsonRows.read(limited, kind, extension.matches("jsonl|ndjson"), rows, leftovers);
            } else {
                new TableRows(TableLayout.find(start, extension.equals("tsv"), kind), name)
                        .read(limited, rows, leftovers);
            }
        } catch (DatasetException e) {
            throw error(limited.line(), String.valueOf(e.getMessage()), e.getCause());
        }
    }

    DatasetException error(long line, String problem, @Nullable Throwable cause) {
        return new DatasetException(
                name + ", " + (workbook == null ? "line" : workbook.place()) + " " + line + ": " + problem, cause);
    }

    private static boolean isJson(String extension, String start) {
        return switch (extension) {
            case "json", "jsonl", "ndjson" -> true;
            case "csv", "tsv" -> false;
            default ->
                start.stripLeading().startsWith("{") || start.stripLeading().startsWith("[");
        };
    }

    private static String preview(BufferedReader in) throws IOException {
        char[] start = new char[PREVIEW];
        in.mark(PREVIEW + 1);
        int length = 0;
        for (int read = 0; read >= 0 && length < PREVIEW; length += Math.max(read, 0)) {
            read = in.read(start, length, PREVIEW - length);
        }
        in.reset();
        return new String(start, 0, length);
    }

    private static void readLines(RowLimit in, DatasetKind kind, Consumer<Row> rows) throws IOException {
        BufferedReader lines = new BufferedReader(in);
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (!DatasetText.clean(line).isEmpty()) {
                Row row = new Row(in.line());
                row.put(kind.singular, line);
                rows.accept(row);
            }
            in.startRow(in.line() + 1);
        }
    }
}
