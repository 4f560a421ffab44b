package dev.personaunit.metric.internal;

import dev.personaunit.internal.Spreadsheet;
import dev.personaunit.metric.Outcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A CSV file of outcomes. Its columns are a promise to users' scripts: add, but never rename.
 *
 * @param columns their names, with spaces between. {@code evaluation}, {@code id}, {@code repeat}, {@code error} and
 *     the evaluation's attributes are filled in here
 * @param rows the other cells of an outcome's rows, by column
 * @param listsErrors whether a repeat that ended in error has a row too
 */
public record CsvTable<O extends Outcome>(
        String file,
        Class<O> type,
        String columns,
        Function<O, Stream<Map<String, Object>>> rows,
        boolean listsErrors) {
    /** The table of those results whose outcomes are of its type. */
    public OutputFile of(List<? extends EvaluationResult<?>> all) {
        List<? extends EvaluationResult<?>> results = all.stream()
                .filter(result -> type.isAssignableFrom(result.scoring().outcomeType()))
                .toList();
        List<String> header = List.of(columns.split(" ", -1));
        // Concatenated, since an iterator over flatMap would buffer a whole evaluation's rows.
        return new OutputFile(
                file,
                !results.isEmpty(),
                path -> Spreadsheet.write(
                        path,
                        header,
                        results.stream()
                                .map(this::rowsOf)
                                .reduce(Stream::concat)
                                .orElseThrow()
                                .map(row -> header.stream()
                                        .map(column -> row.getOrDefault(column, ""))
                                        .toList())));
    }

    private Stream<Map<String, Object>> rowsOf(EvaluationResult<?> result) {
        return result.items().stream()
                .flatMap(item -> Stream.concat(
                        item.outcomes().stream()
                                .map(type::cast)
                                .flatMap(outcome ->
                                        rows.apply(outcome).map(cells -> row(result, item, outcome.repeat(), cells))),
                        item.errors().stream()
                                .filter(error -> listsErrors)
                                .map(error -> row(result, item, error.repeat(), Map.of("error", error.message())))));
    }

    private static Map<String, Object> row(
            EvaluationResult<?> result, ItemResult<?> item, int repeat, Map<String, Object> cells) {
        Map<String, Object> row = new HashMap<>(result.key().attributes());
        row.putAll(Map.of("evaluation", result.key().id(), "id", item.id(), "repeat", repeat));
        row.putAll(cells);
        return row;
    }
}
