package dev.personaunit.gate.internal;

import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.Estimate;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.metric.internal.Scoring;
import dev.personaunit.stats.Tally;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** What the items that ended in error, or in doubt, could hide from a threshold. */
final class LostItems {
    private LostItems() {}

    /** The figure if the replies that seem right, but are in doubt, had counted as right; empty if there are none. */
    static <O extends Outcome> Optional<Estimate> withDoubtsSettled(
            EvaluationResult<O> result, MetricDefinition<O> metric) {
        Scoring<O> scoring = result.scoring();
        if (!metric.isCounted()
                || !scoring.metrics().contains(metric)
                || result.outcomes().stream()
                        .allMatch(outcome -> scoring.withDoubtsSettled(outcome).isEmpty())) {
            return Optional.empty();
        }
        List<Tally> clusters = result.clusters().stream()
                .map(cluster -> Tally.sum(cluster.stream()
                        .map(item -> metric.tally(withDoubtsSettled(scoring, item)))
                        .toList()))
                .toList();
        return Optional.of(Estimate.pooled(metric.scale(), clusters));
    }

    static <O extends Outcome> List<O> withDoubtsSettled(Scoring<O> scoring, ItemResult<O> item) {
        return item.outcomes().stream()
                .map(outcome -> scoring.withDoubtsSettled(outcome).orElse(outcome))
                .toList();
    }

    /** The figure if every lost item had counted, or else had not; empty if the metric has no such bound. */
    static <O extends Outcome> Optional<Estimate> worstCase(
            EvaluationResult<O> result, MetricDefinition<O> metric, boolean counting) {
        if (!result.scoring().boundsLostItems()) {
            return PlausibleLoss.of(result, metric, counting);
        }
        if (!metric.isCounted() || metric.scale() != Scale.RATE) {
            return Optional.empty();
        }
        return Optional.of(Estimate.pooled(Scale.RATE, withLost(result, result.clusters(), metric, counting)));
    }

    /** Each cluster's counts, with each lost repeat as large as any outcome of the result. */
    static <O extends Outcome> List<Tally> withLost(
            EvaluationResult<O> result,
            Collection<List<ItemResult<O>>> clusters,
            MetricDefinition<O> metric,
            boolean counting) {
        long size = result.outcomes().stream()
                .mapToLong(outcome -> metric.tally(List.of(outcome)).of())
                .reduce(1, Math::max);
        List<List<ItemResult<O>>> counted = clusters.stream()
                .map(cluster -> cluster.stream()
                        .filter(item -> result.scoring().canCount(item.item(), metric.name()))
                        .toList())
                .toList();
        return withLost(counted, metric, Tally.of(counting ? size : 0, size));
    }

    static <O extends Outcome> List<Tally> withLost(
            Collection<List<ItemResult<O>>> clusters, MetricDefinition<O> metric, Tally each) {
        return clusters.stream()
                .map(cluster ->
                        metric.tallyOfCluster(cluster).plus(Tally.sum(Collections.nCopies(count(cluster), each))))
                .toList();
    }

    static int count(List<? extends ItemResult<?>> items) {
        return items.stream().mapToInt(item -> item.errors().size()).sum();
    }
}
