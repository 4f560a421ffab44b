package dev.personaunit.suite.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.StoredJson;
import dev.personaunit.llm.internal.ModelSettings;
import dev.personaunit.llm.internal.call.Usage;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.Ending;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.report.internal.EvaluationReport;
import dev.personaunit.report.internal.RunReport;
import dev.personaunit.run.internal.Evaluation;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One shard's outcomes, as JSON Lines: a header, then a line for each item. */
public record ShardFile(Path path, Header header) {
    private static final int FORMAT_VERSION = 1;
    private static final Pattern NAME = Pattern.compile("shard-\\d+-of-\\d+\\.jsonl");
    private static final String REMEDY = "Run that shard again.";

    /**
     * What a shard ran.
     *
     * @param plans for each evaluation's id, a hash of all that configures it
     * @param cutShort why it ended early, if it did; a product that hides failures may have answered every item anyway
     */
    public record Header(
            int formatVersion,
            String suite,
            Shard shard,
            String revision,
            Map<String, String> plans,
            @Nullable String cutShort,
            Usage subject,
            Usage judge,
            @Nullable List<String> prompt,
            @Nullable ModelSettings settings) {}

    private record Line(String evaluation, String id, List<?> outcomes, List<ItemResult.ItemError> errors) {}

    static Path pathIn(Path folder, Shard shard) {
        return folder.resolve("shard-" + shard.index() + "-of-" + shard.count() + ".jsonl");
    }

    static void write(
            Path folder,
            Shard shard,
            String revision,
            Map<String, String> plans,
            Optional<Ending> cutShort,
            RunReport report) {
        Header header = new Header(
                FORMAT_VERSION,
                report.suite(),
                shard,
                revision,
                plans,
                cutShort.map(Ending::reason).orElse(null),
                report.subjectUsage(),
                report.judgeUsage(),
                report.prompt(),
                report.settings());
        AtomicFiles.write(pathIn(folder, shard), out -> {
            out.write(Json.compact(header) + "\n");
            for (EvaluationReport<?> evaluation : report.evaluations()) {
                for (ItemResult<?> item : evaluation.result().ran()) {
                    out.write(Json.compact(new Line(evaluation.id(), item.item().id(), item.outcomes(), item.errors()))
                            + "\n");
                }
            }
        });
    }

    /** The shards of any suite, at any depth in these folders. */
    public static List<ShardFile> findIn(List<Path> folders) {
        List<ShardFile> shards = new ArrayList<>();
        for (Path folder : folders) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.filter(path ->
                                NAME.matcher(String.valueOf(path.getFileName())).matches())
                        .sorted()
                        .toList()) {
                    try (BufferedReader lines = Files.newBufferedReader(file)) {
                        String first = Objects.requireNonNullElse(lines.readLine(), "");
                        shards.add(new ShardFile(
                                file, StoredJson.parse(first, file, Header.class, FORMAT_VERSION, REMEDY)));
                    }
                }
            } catch (IOException e) {
                throw new PersonaUnitException(
                        "Cannot read shards from " + folder + " (" + e
                                + "). Point personaunit.inputs at the folders that hold the shard jobs' output.",
                        e);
            }
        }
        return shards;
    }

    /** What it holds of one evaluation. */
    <O extends Outcome> List<ItemResult<O>> read(Evaluation<O> evaluation) {
        Map<String, Item> items = evaluation.items().stream().collect(Collectors.toMap(Item::id, item -> item));
        List<ItemResult<O>> results = new ArrayList<>();
        try (BufferedReader lines = Files.newBufferedReader(path)) {
            lines.readLine();
            for (String text = lines.readLine(); text != null; text = lines.readLine()) {
                Line line = Json.MAPPER.readValue(text, Line.class);
                if (evaluation.id().equals(line.evaluation())) {

                    Item item = Optional.ofNullable(items.get(line.id()))
                            .orElseThrow(() -> new IOException("unknown item"));
                    List<O> outcomes = line.outcomes().stream()
                            .map(outcome -> evaluation.scoring().restore(item, outcome))
                            .toList();
                    results.add(new ItemResult<>(item, outcomes, line.errors()));
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new PersonaUnitException(path + " is cut short or damaged. " + REMEDY, e);
        }
        return results;
    }
}
