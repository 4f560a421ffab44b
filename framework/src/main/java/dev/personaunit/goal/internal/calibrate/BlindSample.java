package dev.personaunit.goal.internal.calibrate;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.datasets.DatasetException;
import dev.personaunit.datasets.Label;
import dev.personaunit.datasets.internal.TextFiles;
import dev.personaunit.goal.internal.ReviewSheet;
import dev.personaunit.goal.internal.RunFiles;
import dev.personaunit.internal.Hashes;
import dev.personaunit.internal.Text;
import dev.personaunit.run.internal.Sampling;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Draws claims from a run for people to label, and shows them nothing of what the judge decided.
 *
 * @param size how many claims to draw, if the run has so many
 */
record BlindSample(int size, long seed) {
    private static final List<String> NEEDED = List.of("facts", "task", "quote", "claim", "label");

    private record Row(String facts, String task, String quote, String claim, String label) {
        /** The judge is later shown only this much, so a second row with the same would be the same item. */
        String key() {
            return Hashes.brief(facts, quote.strip());
        }
    }

    /**
     * Writes the sample.
     *
     * @param run a {@code claims.csv}, a suite's output folder, or a folder that holds one such
     * @param file must not exist
     */
    void export(Path run, Path file, Consumer<String> log) {
        if (size < 1) {
            throw new PersonaUnitException("personaunit.sample must be at least 1, not " + size + ".");
        }
        Path source = RunFiles.findOne(run, "claims.csv", "claims", "personaunit.from");
        List<Row> all = Sampling.shuffled(read(source), Row::key, seed);
        List<Row> drawn = inTurn(inTurn(all, row -> row.label() + " " + row.task()), Row::label).stream()
                .limit(size)
                .toList();
        // The draw's own order would betray the labels: a rare one reaches further down it than a common one.
        List<Row> mixed = Sampling.shuffled(drawn, row -> "shown " + row.key(), seed);
        ReviewSheet.create(
                file,
                NEEDED,
                mixed.stream().map(row -> List.of(row.facts(), row.task(), row.quote(), row.claim(), "")));
        log.accept("Wrote " + Text.number(mixed.size()) + " of " + Text.count(all.size(), "claim") + " to " + file
                + ".\nLabel each grounded, reasonable, stereotype or fabricated, from"
                + " its facts alone. Then run calibrate with "
                + Text.shellWord("-Dpersonaunit.claims=" + file));
    }

    /** The first row of each stratum, then the second of each, and so on. */
    private static List<Row> inTurn(List<Row> rows, Function<Row, String> stratum) {
        Map<String, Integer> seen = new HashMap<>();
        Map<Integer, List<Row>> turns = new TreeMap<>();
        for (Row row : rows) {
            turns.computeIfAbsent(seen.merge(stratum.apply(row), 1, Integer::sum), turn -> new ArrayList<>())
                    .add(row);
        }
        return turns.values().stream().flatMap(List::stream).toList();
    }

    private static List<Row> read(Path file) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setHeader()
                .setSkipHeaderRecord(true)
                .get();
        Map<String, Row> rows = new LinkedHashMap<>();
        try (CSVParser csv = format.parse(TextFiles.open(file))) {
            if (!csv.getHeaderNames().containsAll(NEEDED)) {
                throw new PersonaUnitException(
                        file + " lacks some of the columns " + NEEDED + ". Name a run's claims.csv.");
            }
            for (CSVRecord record : csv) {
                Function<String, String> cell = column -> ReviewSheet.unguarded(record.get(column));
                if (!record.isConsistent() || Label.parse(cell.apply("label")).isEmpty()) {
                    throw new PersonaUnitException(file + ", line " + csv.getCurrentLineNumber()
                            + ": this is not a claim with a judge's label. Name a"
                            + " run's claims.csv, as it was written.");
                }
                Row row = new Row(
                        cell.apply("facts"),
                        cell.apply("task"),
                        cell.apply("quote"),
                        cell.apply("claim"),
                        cell.apply("label"));
                rows.putIfAbsent(row.key(), row);
            }
        } catch (IOException | UncheckedIOException | IllegalArgumentException | DatasetException e) {
            throw new PersonaUnitException(
                    "Cannot read " + file + " (" + e.getMessage() + "). Run the suite again.", e);
        }
        if (rows.isEmpty()) {
            throw new PersonaUnitException(file + " holds no claim. Export from a run that finished.");
        }
        return List.copyOf(rows.values());
    }
}
