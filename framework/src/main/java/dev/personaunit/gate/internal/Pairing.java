package dev.personaunit.gate.internal;

import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.stats.Tally;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The items that a run and its approved run both have, unchanged and without error. */
public record Pairing<O extends Outcome>(
        EvaluationResult<O> result, ApprovedRun.Entry approved, List<ItemResult<O>> pairs) {
    public static <O extends Outcome> Pairing<O> of(EvaluationResult<O> result, ApprovedRun.Entry approved) {
        return new Pairing<>(
                result,
                approved,
                result.ran().stream()
                        .filter(item -> item.errors().isEmpty() && approved.has(item.item()))
                        .sorted(Comparator.comparing(ItemResult::id))
                        .toList());
    }

    /** For a slice, this includes every approved item that the run has lost, since any could have been in it. */
    Set<String> unpaired() {
        Set<String> ids = new TreeSet<>(approved.items().keySet());
        Objects.requireNonNullElse(result.whole(), result).items().forEach(item -> ids.remove(item.id()));
        result.items().forEach(item -> ids.add(item.id()));
        pairs.forEach(item -> ids.remove(item.id()));
        return ids;
    }

    Collection<List<ItemResult<O>>> clusters() {
        return pairs.stream()
                .collect(Collectors.groupingBy(item -> item.item().cluster(), TreeMap::new, Collectors.toList()))
                .values();
    }

    /** The approved run's counts for each cluster. */
    public List<Tally> before(MetricDefinition<O> metric) {
        return clusters().stream()
                .map(cluster -> Tally.sum(cluster.stream()
                        .map(item -> approved.tally(item.item(), metric.name()))
                        .toList()))
                .toList();
    }

    /** This run's counts for each cluster. */
    public List<Tally> after(MetricDefinition<O> metric) {
        return clusters().stream().map(metric::tallyOfCluster).toList();
    }

    /** The items whose count moved in the bad direction, or else in the good one. */
    public List<ItemResult<O>> moved(MetricDefinition<O> metric, boolean worse) {
        int sign = metric.higherIsWorse() == worse ? 1 : -1;
        return pairs.stream()
                .filter(item -> {
                    Tally now = metric.tally(item.outcomes());
                    // An item that left the denominator was not fixed.
                    return now.of() > 0
                            && sign
                                            * (now.count()
                                                    - approved.tally(item.item(), metric.name())
                                                            .count())
                                    > 0;
                })
                .toList();
    }
}
