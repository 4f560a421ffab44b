package dev.personaunit.goal.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Spreadsheet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A new CSV file that people edit and then load as a dataset. */
public final class ReviewSheet {
    private static final Pattern APOSTROPHE = Pattern.compile("^'(?=" + Spreadsheet.FORMULA.pattern() + ")");

    private ReviewSheet() {}

    /** A cell of a run's CSV file, without the apostrophe that keeps a spreadsheet from running it. */
    public static String unguarded(String cell) {
        return APOSTROPHE.matcher(cell).replaceFirst("");
    }

    public static void requireNew(Path file) {
        if (Files.exists(file)) {
            throw taken(file);
        }
    }

    public static void create(Path file, List<String> header, Stream<List<String>> rows) {
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            Files.createFile(file);
        } catch (IOException e) {
            throw Files.exists(file)
                    ? taken(file)
                    : new PersonaUnitException("Cannot create " + file + " (" + e + "). Check its folder.", e);
        }
        try {
            Spreadsheet.write(
                    file,
                    header,
                    rows.map(row -> row.stream().map(ReviewSheet::guarded).toList()));
        } catch (PersonaUnitException e) {
            AtomicFiles.delete(file);
            throw e;
        }
    }

    /** The loaders drop a no-break space, whereas the usual apostrophe would turn the answer -1/2 into another. */
    private static String guarded(String cell) {
        return Spreadsheet.FORMULA.matcher(cell).lookingAt() ? "\u00A0" + cell : cell;
    }

    private static PersonaUnitException taken(Path file) {
        return new PersonaUnitException(
                file + " already exists, and may hold your edits. Move it, or set personaunit.export to a new file.");
    }
}
