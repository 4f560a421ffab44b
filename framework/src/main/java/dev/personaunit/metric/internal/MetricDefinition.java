package dev.personaunit.metric.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.metric.Metric;
import dev.personaunit.metric.Outcome;
import dev.personaunit.stats.Tally;
import dev.personaunit.stats.internal.Bootstrap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A metric. Most are counts; a few, such as a gap between two rates, are statistics of the whole result.
 *
 * @param refusal why no gate may use it, if none may
 * @param meaning what it measures, in a few plain words for the report
 * @param unit the noun for one of what its denominator counts, such as a claim; empty if that is not known
 */
public record MetricDefinition<O extends Outcome>(
        String name,
        Scale scale,
        boolean higherIsWorse,
        Formula<O> formula,
        @Nullable String refusal,
        String meaning,
        String unit,
        Set<Trait> traits)
        implements Metric<O> {
    /** What shared code may know of a metric besides its values. */
    public enum Trait {
        /** A rate in which each item counts at most once, so that an early stop can bet on it. */
        ONCE_PER_ITEM,
        /** The console shows it only when it counts something. */
        SIDE_NOTE,
        /** {@code summary.md} shows it even if no gate does. */
        IN_SUMMARY,
        /** It counts how replies ended, which a subject that gives only their text does not say. */
        COUNTS_ENDINGS
    }

    /** How a value comes from outcomes. */
    public sealed interface Formula<O> {}

    /** Counts from all the repeats of one item. */
    public record Counted<O>(Function<List<O>, Tally> ofItem) implements Formula<O> {}

    /** A value from all outcomes. Its interval comes from resampling clusters. */
    public record Derived<O>(ToDoubleFunction<List<O>> statistic) implements Formula<O> {}

    private static final int RESAMPLES = 1000;

    /** Resampling fewer gives an interval that is far too narrow, or a single point, and a gate could pass on it. */
    private static final int LEAST_CLUSTERS = 10;

    public MetricDefinition {
        if (!name.matches("[A-Za-z][\\w-]*")) {
            throw new IllegalArgumentException(
                    "'" + name + "' cannot name a metric. Start with a letter, and use letters, digits, - and _.");
        }
    }

    public static <O extends Outcome> MetricDefinition<O> of(Metric<O> metric) {
        return (MetricDefinition<O>) metric;
    }

    public static <O extends Outcome> MetricDefinition<O> perOutcome(
            String name, Scale scale, Function<? super O, Tally> tally) {
        return perItem(name, scale, repeats -> {
            Tally sum = Tally.NONE;
            for (O outcome : repeats) {
                Tally counts = counts(name, tally, outcome);
                if (scale == Scale.RATE && counts.count() > counts.of()) {
                    throw new PersonaUnitException("The rate " + name + " counts " + counts + " on item " + outcome.id()
                            + ", which is above 1. Use Metric.mean for an average.");
                }
                sum = sum.plus(counts);
            }
            return sum;
        });
    }

    public static <O extends Outcome> MetricDefinition<O> rate(String name, Function<O, Tally> tally) {
        return perOutcome(name, Scale.RATE, tally);
    }

    public static <O extends Outcome> MetricDefinition<O> perItem(
            String name, Scale scale, Function<List<O>, Tally> ofItem) {
        return new MetricDefinition<>(name, scale, true, new Counted<>(ofItem), null, "", "", Set.of());
    }

    public static <O extends Outcome> MetricDefinition<O> derived(
            String name, Scale scale, ToDoubleFunction<List<O>> statistic) {
        return new MetricDefinition<>(name, scale, true, new Derived<>(statistic), null, "", "", Set.of());
    }

    @Override
    public MetricDefinition<O> higherIsBetter() {
        return new MetricDefinition<>(name, scale, false, formula, refusal, meaning, unit, traits);
    }

    public MetricDefinition<O> neverGated(String because) {
        return new MetricDefinition<>(name, scale, higherIsWorse, formula, because, meaning, unit, traits);
    }

    public MetricDefinition<O> meaning(String words, Trait... with) {
        return new MetricDefinition<>(name, scale, higherIsWorse, formula, refusal, words, unit, Set.of(with));
    }

    public MetricDefinition<O> per(String noun) {
        return new MetricDefinition<>(name, scale, higherIsWorse, formula, refusal, meaning, noun, traits);
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    public boolean isCounted() {
        return formula instanceof Counted;
    }

    /** One item's counts; none for a derived metric. */
    public Tally tally(List<O> repeats) {
        return formula instanceof Counted<O> counted ? counted.ofItem().apply(repeats) : Tally.NONE;
    }

    Estimate measure(List<List<ItemResult<O>>> clusters, long seed) {
        if (formula instanceof Derived<O> derived) {
            List<List<O>> outcomes = clusters.stream()
                    .map(items -> items.stream()
                            .flatMap(item -> item.outcomes().stream())
                            .toList())
                    .filter(cluster -> !cluster.isEmpty())
                    .toList();
            ToDoubleFunction<List<List<O>>> statistic = sample -> derived.statistic()
                    .applyAsDouble(sample.stream().flatMap(List::stream).toList());
            return Estimate.of(
                    scale,
                    statistic.applyAsDouble(outcomes),
                    outcomes.size() < LEAST_CLUSTERS
                            ? Optional.empty()
                            : Bootstrap.interval(outcomes, statistic, RESAMPLES, seed),
                    Optional.empty());
        }
        List<Tally> tallies = new ArrayList<>(clusters.size());
        for (List<ItemResult<O>> cluster : clusters) {
            tallies.add(tallyOfCluster(cluster));
        }
        return Estimate.pooled(scale, tallies);
    }

    public Tally tallyOfCluster(List<ItemResult<O>> items) {
        Tally sum = Tally.NONE;
        for (ItemResult<O> item : items) {
            sum = sum.plus(tally(item.outcomes()));
        }
        return sum;
    }

    /** The function may be a user's, whose own exception would name neither the metric nor the item. */
    private static <O extends Outcome> Tally counts(String name, Function<? super O, Tally> tally, O outcome) {
        try {
            return Objects.requireNonNull(tally.apply(outcome), "It gave null; give Tally.NONE to leave an item out.");
        } catch (RuntimeException e) {
            throw new PersonaUnitException("The metric " + name + " failed on item " + outcome.id() + ": " + e, e);
        }
    }
}
