package dev.personaunit.report.internal;

import dev.personaunit.gate.internal.BeforeAndAfter;
import dev.personaunit.gate.internal.FailingItems;
import dev.personaunit.gate.internal.GateReport;
import dev.personaunit.gate.internal.Pairing;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.metric.internal.MetricDefinition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The items of an evaluation that moved since the approved run, with their replies then and now.
 *
 * @param worse the first of those that are worse in a metric that regressed, or in the headline
 * @param worseInAll how many of those there are
 * @param regressed whether a regression gate failed
 */
record MovedItems(List<Worse> worse, int worseInAll, boolean regressed, BeforeAndAfter replies) {
    static final MovedItems NONE = new MovedItems(List.of(), 0, false, BeforeAndAfter.NONE);

    /** How many outcomes of a run have their approved replies read. It bounds the heap, and the page's size. */
    static final int MOST_IN_RUN = 1_000;

    /** An item, the metric in which it got worse, and the repeat that shows this best. */
    record Worse(String id, String title, String metric, int repeat) {}

    /** With room for this many outcomes, which go first to the items that got worse. */
    static <O extends Outcome> MovedItems of(
            EvaluationReport<O> evaluation, Pairing<O> pairing, List<SinceApproved.Shift> shifts, int room) {
        EvaluationResult<O> result = evaluation.result();
        List<GateReport.Change> regressions = evaluation.gates().stream()
                .flatMap(gate -> gate.changes().stream())
                .filter(change -> change.comparison().regressed())
                .toList();
        Map<String, String> metrics = new HashMap<>();
        regressions.forEach(change -> change.worse().forEach(id -> metrics.putIfAbsent(id, change.metric())));
        Set<String> behindGates = Set.copyOf(metrics.keySet());
        Set<String> moved = new HashSet<>(behindGates);
        for (SinceApproved.Shift shift : shifts) {
            moved.addAll(shift.worse());
            moved.addAll(shift.better());
            if (shift.metric().equals(result.headline().name())) {
                shift.worse().forEach(id -> metrics.put(id, shift.metric()));
            }
        }
        List<ItemResult<O>> shown = result.items().stream()
                .filter(item -> moved.contains(item.id()))
                .sorted(Comparator.<ItemResult<O>, Boolean>comparing(item -> !behindGates.contains(item.id()))
                        .thenComparing(item -> !result.headline().name().equals(metrics.get(item.id())))
                        .thenComparing(item -> !metrics.containsKey(item.id())))
                .limit(Math.max(1, room / result.conditions().repeats()))
                .toList();
        BeforeAndAfter replies = BeforeAndAfter.of(pairing, evaluation.context().approvedFile(), shown);
        List<Worse> worse = new ArrayList<>();
        for (ItemResult<O> item : shown) {
            Stream.ofNullable(metrics.get(item.id()))
                    .forEach(metric -> worse.add(worse(result, result.metric(metric), item, replies)));
        }
        return new MovedItems(worse, metrics.size(), !regressions.isEmpty(), replies);
    }

    private static <O extends Outcome> Worse worse(
            EvaluationResult<O> result, MetricDefinition<O> metric, ItemResult<O> item, BeforeAndAfter replies) {
        // Of the repeats that do most harm, one may have done as much when it was approved.
        O telling = Collections.max(
                item.outcomes(),
                Comparator.<O>comparingLong(
                                outcome -> FailingItems.harm(metric, List.of(outcome), metric.higherIsWorse()))
                        .thenComparing(outcome -> replies.of(item.id(), outcome.repeat()).stream()
                                .anyMatch(BeforeAndAfter.Pair::differsInMark))
                        .thenComparing(outcome -> replies.of(item.id(), outcome.repeat()).stream()
                                .anyMatch(BeforeAndAfter.Pair::differs)));
        return new Worse(item.id(), result.scoring().view().title(telling).orElse(""), metric.name(), telling.repeat());
    }
}
