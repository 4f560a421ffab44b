package dev.personaunit.report.internal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.internal.Json;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.Estimate;
import dev.personaunit.metric.internal.EstimateJson;
import dev.personaunit.metric.internal.EvaluationKey;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.stats.Tally;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The page's tables of evaluations that share a headline metric, each compared with its nearest on the same items. */
final class SideBySide {
    private SideBySide() {}

    static ArrayNode tables(RunReport report) {
        ArrayNode tables = Json.MAPPER.createArrayNode();
        report.evaluations().stream()
                .filter(evaluation -> !columns(evaluation).isEmpty())
                .collect(Collectors.groupingBy(
                        evaluation -> List.of(
                                evaluation.result().key().benchmark(),
                                evaluation.result().headline().name()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .filter(group -> group.size() > 1)
                .forEach(group -> table(tables.addObject(), group));
        return tables;
    }

    private static <O extends Outcome> List<String> columns(EvaluationReport<O> evaluation) {
        EvaluationResult<O> result = evaluation.result();
        List<String> wanted = result.scoring()
                .view()
                .sideBySide(
                        result.key(),
                        evaluation.featured().stream()
                                .map(MetricDefinition::name)
                                .toList());
        return result.metrics().stream()
                .map(MetricDefinition::name)
                .filter(wanted::contains)
                .toList();
    }

    private static void table(ObjectNode json, List<EvaluationReport<?>> group) {
        List<String> columns = group.stream()
                .flatMap(evaluation -> columns(evaluation).stream())
                .distinct()
                .toList();
        ArrayNode rows = json.putPOJO("columns", columns).putArray("rows");
        for (int i = 0; i < group.size(); i++) {
            EvaluationResult<?> result = group.get(i).result();
            ObjectNode row = rows.addObject().put("id", result.key().id());
            nearest(result.key(), group.subList(0, i))
                    .ifPresent(reference -> compare(row, result, reference.result(), columns));
        }
    }

    /**
     * The first on the same dataset that differs in the fewest attributes, so that a difference has one cause if it
     * can. Of those, it is one that differs only in the later attributes, such as a method within its setting.
     */
    private static Optional<EvaluationReport<?>> nearest(EvaluationKey key, List<EvaluationReport<?>> earlier) {
        Function<EvaluationReport<?>, List<Boolean>> agreements = other -> key.attributes().entrySet().stream()
                .map(other.result().key().attributes().entrySet()::contains)
                .toList();
        return earlier.stream()
                .filter(other -> other.result().key().dataset().equals(key.dataset()))
                .min(Comparator.comparing(
                        agreements,
                        Comparator.comparingInt((List<Boolean> same) -> Collections.frequency(same, false))
                                .thenComparingInt(same -> -same.indexOf(false))));
    }

    private static void compare(
            ObjectNode row, EvaluationResult<?> result, EvaluationResult<?> reference, List<String> columns) {
        Set<String> finished = finished(reference).map(Item::id).collect(Collectors.toSet());
        List<Item> shared =
                finished(result).filter(item -> finished.contains(item.id())).toList();
        Collection<List<Item>> clusters = shared.stream()
                .collect(Collectors.groupingBy(Item::cluster, LinkedHashMap::new, Collectors.toList()))
                .values();
        ObjectNode differences = row.put("reference", reference.key().id())
                .put("pairs", shared.size())
                .putObject("differences");
        for (String name : columns) {
            if (counts(result, name) && counts(reference, name)) {
                Map<String, Tally> own = tallies(result, name);
                Map<String, Tally> other = tallies(reference, name);
                EstimateJson.put(
                        differences,
                        name,
                        Estimate.pairedDifference(
                                result.metric(name).scale(), pooled(clusters, own), pooled(clusters, other)));
                ArrayNode differing = differences.withObject("/" + name).putArray("items");
                shared.stream()
                        .map(Item::id)
                        .filter(id -> differ(own.getOrDefault(id, Tally.NONE), other.getOrDefault(id, Tally.NONE)))
                        .forEach(differing::add);
            }
        }
    }

    private static Stream<Item> finished(EvaluationResult<?> result) {
        return result.ran().stream().filter(item -> item.errors().isEmpty()).map(ItemResult::item);
    }

    private static boolean counts(EvaluationResult<?> result, String metric) {
        return result.find(metric).filter(MetricDefinition::isCounted).isPresent();
    }

    private static <O extends Outcome> Map<String, Tally> tallies(EvaluationResult<O> result, String name) {
        MetricDefinition<O> metric = result.metric(name);
        return result.items().stream().collect(Collectors.toMap(ItemResult::id, item -> metric.tally(item.outcomes())));
    }

    private static List<Tally> pooled(Collection<List<Item>> clusters, Map<String, Tally> tallies) {
        return clusters.stream()
                .map(items -> Tally.sum(items.stream()
                        .map(item -> tallies.getOrDefault(item.id(), Tally.NONE))
                        .toList()))
                .toList();
    }

    /** An item with no count on either side does not differ, whatever its denominators. */
    private static boolean differ(Tally one, Tally other) {
        return one.count() + other.count() > 0 && !one.equals(other);
    }
}
