package dev.personaunit.metric.internal;

import dev.personaunit.internal.Names;
import dev.personaunit.metric.Outcome;
import dev.personaunit.stats.Tally;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What an evaluation found, with nothing of how gates judge it.
 *
 * @param items every item of the evaluation or slice, those that never ran included
 * @param whole what this is a slice of, if it is one
 */
public record EvaluationResult<O extends Outcome>(
        EvaluationKey key,
        Scoring<O> scoring,
        List<MetricDefinition<O>> metrics,
        RunConditions conditions,
        List<ItemResult<O>> items,
        Ending ending,
        Map<String, String> slice,
        @Nullable EvaluationResult<O> whole) {

    /** Adds users' metrics, each in place of any of theirs with its name. */
    public EvaluationResult<O> withMetrics(Collection<MetricDefinition<?>> own) {
        return new EvaluationResult<>(
                key, scoring, adding(scoring, metrics, own), conditions, items, ending, slice, whole);
    }

    @SuppressWarnings("unchecked") // Gate takes any metric, so that one list can hold all of a benchmark's gates.
    public static <O extends Outcome> List<MetricDefinition<O>> adding(
            Scoring<O> scoring, List<MetricDefinition<O>> metrics, Collection<MetricDefinition<?>> added) {
        Map<String, MetricDefinition<O>> all = new LinkedHashMap<>();
        metrics.forEach(known -> all.put(known.name(), known));
        for (MetricDefinition<?> own : added) {
            if (scoring.whyAbsent(own.name()).isPresent()
                    || scoring.metrics().stream().anyMatch(ours -> ours.name().equals(own.name()))) {
                throw new IllegalArgumentException(own.name() + " is a built-in metric. Give yours another name.");
            }
            all.put(own.name(), (MetricDefinition<O>) own);
        }
        return List.copyOf(all.values());
    }

    public Optional<MetricDefinition<O>> find(String name) {
        return metrics.stream().filter(metric -> metric.name().equals(name)).findFirst();
    }

    public MetricDefinition<O> metric(String name) {
        return find(name).orElseThrow(() -> new IllegalArgumentException(absence(scoring, metrics, name)));
    }

    /** Why there is no metric of this name. */
    public static <O extends Outcome> String absence(
            Scoring<O> scoring, List<MetricDefinition<O>> metrics, String name) {
        return scoring.whyAbsent(name)
                .map(remedy -> name + " is absent: " + remedy)
                .orElseGet(() -> Names.unknown(
                        "metric",
                        name,
                        metrics.stream().map(MetricDefinition::name).toList()));
    }

    /** The metric by which an item fails. */
    public MetricDefinition<O> headline() {
        return metrics.get(0);
    }

    public Estimate measure(MetricDefinition<O> metric) {
        return metric.measure(clusters(), conditions.seed());
    }

    /** The counts of a counted metric, for when its interval is not needed. */
    public Tally tally(MetricDefinition<O> metric) {
        return metric.tallyOfCluster(items);
    }

    public Map<String, Estimate> estimates() {
        return estimates(metrics);
    }

    public Map<String, Estimate> estimates(List<MetricDefinition<O>> wanted) {
        List<List<ItemResult<O>>> clusters = clusters();
        Map<String, Estimate> estimates = new LinkedHashMap<>();
        wanted.forEach(metric -> estimates.put(metric.name(), metric.measure(clusters, conditions.seed())));
        return estimates;
    }

    public List<List<ItemResult<O>>> clusters() {
        return List.copyOf(items.stream()
                .collect(Collectors.groupingBy(item -> item.item().cluster(), LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    public List<O> outcomes() {
        return items.stream().flatMap(item -> item.outcomes().stream()).toList();
    }

    public List<ItemResult<O>> ran() {
        return items.stream().filter(item -> item.attempts() > 0).toList();
    }

    public List<ItemResult<O>> errored() {
        return items.stream().filter(item -> !item.errors().isEmpty()).toList();
    }

    /** The cause for each item in error, by its id. */
    public Map<String, String> errors() {
        Map<String, String> errors = new LinkedHashMap<>();
        errored().forEach(item -> errors.put(item.id(), item.error().orElseThrow()));
        return Collections.unmodifiableMap(errors);
    }

    /** The items that have a count in this metric. */
    public List<ItemResult<O>> countedIn(MetricDefinition<O> metric) {
        return items.stream()
                .filter(item -> metric.tally(item.outcomes()).count() > 0)
                .toList();
    }

    /** The items whose repeats disagree. */
    public List<String> unstable() {
        return ItemResult.ids(
                find(CommonMetrics.UNSTABLE_RATE).map(this::countedIn).orElse(List.of()));
    }

    public EvaluationResult<O> slice(String dimension, String value) {
        checkSlice(items.stream().map(ItemResult::item).toList(), dimension, value);
        Map<String, String> wanted = Map.of(dimension, value);
        return sliced(
                dimension,
                value,
                items.stream().filter(item -> item.item().isIn(wanted)).toList());
    }

    /** Every slice along one dimension, in the order of its values. Each is spelt as its first item spells it. */
    public Map<String, EvaluationResult<O>> slices(String dimension) {
        Map<String, EvaluationResult<O>> slices = new TreeMap<>();
        Map<String, String> folds = new HashMap<>();
        Map<String, String> spellings = new HashMap<>();
        items.stream()
                .filter(item -> !item.item().tags().getOrDefault(dimension, "").isEmpty())
                .collect(Collectors.groupingBy(item -> {
                    String value = item.item().tags().getOrDefault(dimension, "");
                    return spellings.computeIfAbsent(folds.computeIfAbsent(value, Item::folded), key -> value);
                }))
                .forEach((value, members) -> slices.put(value, sliced(dimension, value, members)));
        return slices;
    }

    /** The dimensions in which items can differ. */
    public Set<String> dimensions() {
        Set<String> dimensions = new TreeSet<>();
        items.stream()
                .limit(1)
                .forEach(item -> dimensions.addAll(item.item().tags().keySet()));
        dimensions.removeAll(key.attributes().keySet());
        return dimensions;
    }

    public static void checkSlice(List<Item> items, String dimension, String value) {
        Set<String> dimensions = items.get(0).tags().keySet();
        if (!dimensions.contains(dimension)) {
            throw new IllegalArgumentException(Names.unknown("slice dimension", dimension, dimensions));
        }
        Set<String> values = items.stream()
                .map(item -> item.tags().getOrDefault(dimension, ""))
                .collect(Collectors.toSet());
        if (!values.contains(value)) {
            throw new IllegalArgumentException("The slice holds no item. " + Names.unknown(dimension, value, values));
        }
    }

    private EvaluationResult<O> sliced(String dimension, String value, List<ItemResult<O>> members) {
        Map<String, String> narrower = new TreeMap<>(slice);
        narrower.put(dimension, value);
        return new EvaluationResult<>(
                key, scoring, metrics, conditions, members, ending, narrower, whole == null ? this : whole);
    }
}
