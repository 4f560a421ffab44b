package dev.personaunit.blame.internal;

import dev.personaunit.gate.Verdict;
import dev.personaunit.gate.internal.ApprovedRun;
import dev.personaunit.gate.internal.GateReport;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.metric.internal.MetricDefinition;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * A metric on which a gate failed.
 *
 * @param tooHigh whether it must fall
 * @param slice the part of the evaluation that the gate is on
 * @param items the ids of those that got worse since the approved run or, if none did, of those that count against the gate
 */
public record FailedMetric(
        String evaluation, String metric, boolean tooHigh, Map<String, String> slice, List<String> items) {

    /** Each once, in the order of the gates. A test that failed on no gate stands for the headline. */
    public static <O extends Outcome> List<FailedMetric> of(
            EvaluationResult<O> result, List<GateReport> gates, Optional<ApprovedRun.Entry> approved) {
        Map<List<Object>, FailedMetric> failed = new LinkedHashMap<>();
        for (GateReport gate : gates) {
            if (gate.verdict() != Verdict.FAILED) {
                continue;
            }
            GateReport.Limit limit = gate.limit();
            Map<String, String> slice = limit == null ? Map.of() : limit.slice();
            for (MetricDefinition<O> metric : metricsOf(result, gate)) {
                boolean tooHigh = limit == null ? metric.higherIsWorse() : limit.below();
                failed.computeIfAbsent(
                        List.of(metric.name(), tooHigh, slice),
                        key -> new FailedMetric(
                                result.key().id(),
                                metric.name(),
                                tooHigh,
                                slice,
                                atFault(result, slice, metric, tooHigh ? 1 : -1, approved)));
            }
        }
        return List.copyOf(failed.values());
    }

    private static <O extends Outcome> List<MetricDefinition<O>> metricsOf(
            EvaluationResult<O> result, GateReport gate) {
        if (!gate.changes().isEmpty()) {
            return gate.changes().stream()
                    .filter(change -> change.comparison().regressed())
                    .flatMap(change -> result.find(change.metric()).stream())
                    .toList();
        }
        // Any other gate's name is its metric's, and then its slice.
        return List.of(result.find(gate.name().split(" ", 2)[0]).orElse(result.headline()));
    }

    private static <O extends Outcome> List<String> atFault(
            EvaluationResult<O> result,
            Map<String, String> slice,
            MetricDefinition<O> metric,
            int sign,
            Optional<ApprovedRun.Entry> approved) {
        List<ItemResult<O>> items =
                result.ran().stream().filter(item -> item.item().isIn(slice)).toList();
        if (!metric.isCounted()) {
            return ItemResult.ids(items);
        }
        ToDoubleFunction<ItemResult<O>> harm =
                item -> sign * metric.tally(item.outcomes()).ratio();
        List<ItemResult<O>> worse = approved.filter(entry -> entry.metrics().containsKey(metric.name())).stream()
                .flatMap(entry -> items.stream()
                        .filter(item -> entry.has(item.item())
                                && harm.applyAsDouble(item)
                                        > sign
                                                * entry.tally(item.item(), metric.name())
                                                        .ratio()))
                .toList();
        double usual = sign * metric.tallyOfCluster(items).ratio();
        return ItemResult.ids(
                worse.isEmpty()
                        ? items.stream()
                                .filter(item -> harm.applyAsDouble(item) >= usual)
                                .toList()
                        : worse);
    }
}
