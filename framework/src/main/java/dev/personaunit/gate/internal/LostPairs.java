package dev.personaunit.gate.internal;

import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.stats.Tally;
import dev.personaunit.stats.internal.SwapTest;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the approved items that now end in error could hide from a regression test. */
record LostPairs<O extends Outcome>(Pairing<O> pairing, List<ItemResult<O>> items) {

    static <O extends Outcome> LostPairs<O> of(Pairing<O> pairing) {
        return new LostPairs<>(
                pairing,
                pairing.result().errored().stream()
                        .filter(item -> pairing.approved().has(item.item()))
                        .toList());
    }

    /** The comparison if every lost repeat had gone the wrong way; empty if none is lost, or there is no such bound. */
    Optional<SwapTest.Comparison> worstCase(MetricDefinition<O> metric, int comparisons) {
        EvaluationResult<O> result = pairing.result();
        if (items.isEmpty() || !result.scoring().boundsLostItems() || metric.scale() != Scale.RATE) {
            return Optional.empty();
        }
        Pairing<O> all = new Pairing<>(
                result,
                pairing.approved(),
                Stream.concat(pairing.pairs().stream(), items.stream())
                        .sorted(Comparator.comparing(ItemResult::id))
                        .toList());
        List<Tally> after = LostItems.withLost(result, all.clusters(), metric, metric.higherIsWorse());
        return Optional.of(SwapTest.compare(
                all.before(metric),
                after,
                metric.higherIsWorse(),
                comparisons,
                result.conditions().seed()));
    }
}
