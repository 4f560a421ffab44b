package dev.personaunit.gate.internal;

import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.Estimate;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.stats.Tally;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A lost reply could hold any number of claims, so it has no worst case. The replies that were seen give a bad one. */
final class PlausibleLoss {
    private PlausibleLoss() {}

    /** The figure if every lost item had pushed it up, or else down; empty if none was lost. */
    static <O extends Outcome> Optional<Estimate> of(
            EvaluationResult<O> result, MetricDefinition<O> metric, boolean up) {
        if (result.errored().isEmpty()) {
            return Optional.empty();
        }
        if (metric.formula() instanceof MetricDefinition.Derived<O> derived) {
            return Optional.of(withWorstRepeated(result, metric, derived, up));
        }
        List<Tally> seen = result.outcomes().stream()
                .map(outcome -> metric.tally(List.of(outcome)))
                .toList();
        Tally bad = metric.scale() == Scale.RATE ? badForRate(seen, up) : badForMean(seen, up);
        return Optional.of(Estimate.pooled(metric.scale(), LostItems.withLost(result.clusters(), metric, bad)));
    }

    /** Wholly wrong, in as many claims as a reply has on average, or as the worst reply had wrong if that is more. */
    private static Tally badForRate(List<Tally> seen, boolean up) {
        long wrong = seen.stream()
                .mapToLong(tally -> up ? tally.count() : tally.of() - tally.count())
                .reduce(usualSize(seen), Math::max);
        return Tally.of(up ? wrong : 0, wrong);
    }

    private static Tally badForMean(List<Tally> seen, boolean up) {
        long most = seen.stream().mapToLong(Tally::count).reduce(1, Math::max);
        return Tally.of(up ? most : 0, usualSize(seen));
    }

    private static long usualSize(List<Tally> seen) {
        return (long) Math.max(
                1, Math.ceil(seen.stream().mapToLong(Tally::of).average().orElse(1)));
    }

    /** A gap or a slope has no counts, so each lost item is taken for the outcome that moves it most. */
    private static <O extends Outcome> Estimate withWorstRepeated(
            EvaluationResult<O> result, MetricDefinition<O> metric, MetricDefinition.Derived<O> derived, boolean up) {
        Estimate estimate = result.measure(metric);
        List<O> seen = result.outcomes();
        int lost = LostItems.count(result.items());
        double worst = estimate.value();
        for (O outcome : seen) {
            List<O> all = new ArrayList<>(seen);
            all.addAll(Collections.nCopies(lost, outcome));
            double value = derived.statistic().applyAsDouble(all);
            if (up ? value > worst : value < worst) {
                worst = value;
            }
        }
        double shift = worst - estimate.value();
        return new Estimate(estimate.scale(), worst, estimate.low() + shift, estimate.high() + shift, Optional.empty());
    }
}
