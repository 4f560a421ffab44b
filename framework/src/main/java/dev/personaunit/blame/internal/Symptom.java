package dev.personaunit.blame.internal;

import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.Sampling;
import dev.personaunit.stats.Tally;
import dev.personaunit.stats.internal.Bootstrap;
import dev.personaunit.stats.internal.Interval;
import dev.personaunit.stats.internal.Intervals;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A failed metric, with the items on which to study it. Items go in groups, each of which gives one value: an item alone for
 * a count, and a whole cluster for a figure such as a gap.
 */
final class Symptom<O extends Outcome> {
    static final int PAIRS_AT_ONCE = 8;

    /** The search can use an item many times, and the confirmation only once. */
    private static final int ONE_SEARCHED_IN = 3;

    private static final int RESAMPLES = 1000;

    final FailedMetric failed;
    final MetricDefinition<O> metric;
    private final Evaluation<O> evaluation;
    private final Trials trials;
    private final long seed;

    /** Those that failed come first. */
    private final List<List<Item>> groups;

    private final int failing;

    /** The ids of this evaluation's items that any search has used. */
    private final Set<String> searched;

    /** How often an item is run to give one value. */
    private int runs = 1;

    Symptom(FailedMetric failed, Evaluation<O> evaluation, Trials trials, Set<String> searched, long seed) {
        this.failed = failed;
        this.metric = evaluation.metric(failed.metric());
        this.evaluation = evaluation;
        this.trials = trials;
        this.searched = searched;
        this.seed = seed;
        Set<String> atFault = Set.copyOf(failed.items());
        Function<Item, String> name = metric.isCounted() ? Item::id : Item::cluster;
        Map<Boolean, List<List<Item>>> byFault = Sampling.shuffled(evaluation.items(), name, seed).stream()
                .filter(item -> item.isIn(failed.slice()))
                .collect(Collectors.groupingBy(name, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .collect(Collectors.partitioningBy(
                        group -> group.stream().map(Item::id).anyMatch(atFault::contains)));
        this.groups = Stream.of(true, false)
                .flatMap(key -> byFault.getOrDefault(key, List.of()).stream())
                .toList();
        this.failing = byFault.getOrDefault(true, List.of()).size();
    }

    /** Sets a share of the failing items apart for a search. */
    List<List<Item>> forSearch() {
        List<List<Item>> chosen = groups.subList(0, Math.max(1, failing / ONE_SEARCHED_IN));
        chosen.forEach(group -> group.forEach(item -> searched.add(item.id())));
        // Some metrics compare an item's repeats.
        if (Arrays.stream(harms(chosen.subList(0, Math.min(chosen.size(), PAIRS_AT_ONCE)), Set.of(), 0))
                .allMatch(Double::isNaN)) {
            runs = 2;
        }
        return chosen;
    }

    /** What no search has used. */
    List<List<Item>> forConfirmation() {
        return groups.stream()
                .filter(group -> group.stream().map(Item::id).noneMatch(searched::contains))
                .toList();
    }

    /** How bad each group is with these changes undone; NaN where nothing counts. */
    double[] harms(List<List<Item>> some, Set<Integer> undone, int draw) {
        return outcomes(some, undone, draw).stream()
                .mapToDouble(outcomes -> sign() * value(List.of(outcomes)))
                .toArray();
    }

    /** The metric under two versions, on those of the groups that both have run. */
    Contrast contrast(List<List<Item>> some, Set<Integer> worse, Set<Integer> better) {
        List<List<O>> first = outcomes(some, worse, 0);
        List<List<O>> second = outcomes(some, better, 0);
        Collection<List<Integer>> clusters = IntStream.range(0, some.size())
                .filter(i -> !first.get(i).isEmpty() && !second.get(i).isEmpty())
                .boxed()
                .collect(Collectors.groupingBy(i -> some.get(i).get(0).cluster(), TreeMap::new, Collectors.toList()))
                .values();
        BiFunction<List<List<O>>, Collection<List<Integer>>, List<List<O>>> of = (arm, chosen) ->
                chosen.stream().flatMap(List::stream).map(arm::get).toList();
        double before = value(of.apply(first, clusters));
        double after = value(of.apply(second, clusters));
        Optional<Interval> interval;
        if (metric.isCounted() && metric.scale() == Scale.RATE && !Double.isNaN(before - after)) {
            Function<List<List<O>>, List<Tally>> tallies = arm -> clusters.stream()
                    .map(cluster -> tally(of.apply(arm, List.of(cluster))))
                    .toList();
            List<Tally> with = tallies.apply(first);
            List<Tally> without = tallies.apply(second);
            interval = Optional.of(
                    Intervals.pairedDifference(with, Intervals.rate(with), without, Intervals.rate(without)));
        } else {
            interval = Bootstrap.interval(
                    List.copyOf(clusters),
                    drawn -> value(of.apply(first, drawn)) - value(of.apply(second, drawn)),
                    RESAMPLES,
                    seed);
        }
        int items = clusters.stream()
                .flatMap(List::stream)
                .mapToInt(i -> some.get(i).size())
                .sum();
        return new Contrast(
                before,
                after,
                interval.map(each -> sign() > 0 ? each : new Interval(-each.high(), -each.low())),
                sign() * (before - after),
                items);
    }

    /**
     * One metric under two versions of the prompt.
     *
     * @param harm how much worse the first is; the interval is of this
     */
    record Contrast(double first, double second, Optional<Interval> interval, double harm, int items) {}

    private List<List<O>> outcomes(List<List<Item>> some, Set<Integer> undone, int draw) {
        List<List<List<O>>> byRun = IntStream.range(0, runs)
                .mapToObj(run -> trials.run(evaluation, some, undone, runs * draw + run))
                .toList();
        return IntStream.range(0, some.size())
                .mapToObj(
                        i -> byRun.stream().flatMap(run -> run.get(i).stream()).toList())
                .toList();
    }

    private int sign() {
        return failed.tooHigh() ? 1 : -1;
    }

    private double value(List<List<O>> some) {
        if (metric.formula() instanceof MetricDefinition.Derived<O> derived) {
            List<O> all = some.stream().flatMap(List::stream).toList();
            return all.isEmpty() ? Double.NaN : derived.statistic().applyAsDouble(all);
        }
        return tally(some).ratio();
    }

    private Tally tally(List<List<O>> some) {
        return Tally.sum(some.stream().map(metric::tally).toList());
    }
}
