package dev.personaunit.report.internal;

import dev.personaunit.internal.Spreadsheet;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.metric.internal.OutputFile;
import dev.personaunit.stats.Tally;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** {@code outcomes.csv}: each repeat of each item of users' own benchmarks. Prefixes keep their names from ours. */
final class OutcomesCsv {
    private OutcomesCsv() {}

    static OutputFile of(List<EvaluationResult<?>> all) {
        List<EvaluationResult<?>> custom =
                all.stream().filter(result -> result.scoring().isCustom()).toList();
        return new OutputFile("outcomes.csv", !custom.isEmpty(), file -> write(custom, file));
    }

    private static void write(List<EvaluationResult<?>> results, Path file) {
        Set<String> header = new LinkedHashSet<>(List.of("evaluation", "id", "repeat"));
        for (EvaluationResult<?> result : results) {
            rows(result).filter(row -> !row.containsKey("error")).limit(1).forEach(row -> header.addAll(row.keySet()));
        }
        header.add("error");
        Spreadsheet.write(
                file,
                List.copyOf(header),
                results.stream()
                        .map(OutcomesCsv::rows)
                        .reduce(Stream::concat)
                        .orElseThrow()
                        .map(row -> header.stream()
                                .map(column -> row.getOrDefault(column, ""))
                                .toList()));
    }

    private static <O extends Outcome> Stream<Map<String, Object>> rows(EvaluationResult<O> result) {
        return result.items().stream().flatMap(item -> {
            List<Map<String, Object>> rows = new ArrayList<>();
            for (O outcome : item.outcomes()) {
                Map<String, Object> row = row(result, item, outcome.repeat());
                result.scoring().view().cells(outcome).forEach((name, cell) -> row.put("value." + name, cell));
                for (String metric : result.scoring().guarded()) {
                    Tally tally = result.metric(metric).tally(List.of(outcome));
                    row.put("count." + metric, tally.count());
                    row.put("of." + metric, tally.of());
                }
                rows.add(row);
            }
            for (ItemResult.ItemError error : item.errors()) {
                Map<String, Object> row = row(result, item, error.repeat());
                row.put("error", error.message());
                rows.add(row);
            }
            return rows.stream();
        });
    }

    private static Map<String, Object> row(EvaluationResult<?> result, ItemResult<?> item, int repeat) {
        Map<String, Object> row =
                new LinkedHashMap<>(Map.of("evaluation", result.key().id(), "id", item.id(), "repeat", repeat));
        item.item().tags().forEach((dimension, value) -> row.put("tag." + dimension, value));
        return row;
    }
}
