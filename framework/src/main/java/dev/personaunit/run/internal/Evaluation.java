package dev.personaunit.run.internal;

import dev.personaunit.gate.internal.AbstractGate;
import dev.personaunit.gate.internal.ItemGate;
import dev.personaunit.gate.internal.RegressionGate;
import dev.personaunit.gate.internal.ThresholdGate;
import dev.personaunit.internal.Hashes;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.EvaluationKey;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.Scoring;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One dataset under one setting, method or instrument, ready to run.
 *
 * @param variant the configuration that shapes outcomes and that the key and items do not show
 * @param stopsEarly whether the run ends once its gates are decided
 * @param files the files that its items come from
 */
public record Evaluation<O extends Outcome>(
        EvaluationKey key,
        String variant,
        List<Case<O>> cases,
        Scoring<O> scoring,
        Procedure<O> procedure,
        List<MetricDefinition<O>> metrics,
        List<AbstractGate> gates,
        boolean stopsEarly,
        List<LoadedFile> files) {

    public static <O extends Outcome> Evaluation<O> of(
            EvaluationKey key, String variant, Procedure<O> procedure, Scoring<O> scoring, List<LoadedFile> files) {
        return new Evaluation<>(
                key, variant, procedure.cases(), scoring, procedure, scoring.metrics(), List.of(), false, files);
    }

    public List<Item> items() {
        return cases.stream().map(Case::item).toList();
    }

    public String id() {
        return key.id();
    }

    /** The same for evaluations that are configured alike, whatever their datasets hold today. */
    String identity() {
        return Hashes.brief(key.kind(), key.dataset(), variant);
    }

    /** Changes with anything here that could change a result. */
    public String hash() {
        List<String> parts = new ArrayList<>(List.of(
                identity(), gates.stream().map(AbstractGate::storedKey).toList().toString()));
        items().forEach(item -> parts.add(item.id() + " " + item.content() + " " + new TreeMap<>(item.tags())));
        return Hashes.of(parts);
    }

    public MetricDefinition<O> metric(String name) {
        return metrics.stream()
                .filter(metric -> metric.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(absence(name)));
    }

    /** How many comparisons its regression gates make. */
    public int comparisons() {
        return gates.stream().mapToInt(this::comparisons).sum();
    }

    public int comparisons(AbstractGate gate) {
        return gate instanceof RegressionGate regression
                ? regression.guarded(scoring).size()
                : 0;
    }

    Evaluation<O> withId(String id) {
        return new Evaluation<>(key.withId(id), variant, cases, scoring, procedure, metrics, gates, stopsEarly, files);
    }

    String absence(String metric) {
        return EvaluationResult.absence(scoring, metrics, metric);
    }

    /** A slice by setting, method or instrument picks evaluations. */
    boolean matches(Map<String, String> slice) {
        return slice.entrySet().stream()
                .allMatch(part -> key.attributes()
                        .getOrDefault(part.getKey(), part.getValue())
                        .equals(part.getValue()));
    }

    boolean takes(AbstractGate gate, List<MetricDefinition<?>> ownMetrics) {
        Stream<MetricDefinition<?>> own = scoring.needForOwnMetrics().isEmpty()
                ? Stream.concat(gate.ownMetrics().stream(), ownMetrics.stream())
                : Stream.empty();
        return matches(gate.slice())
                && (!(gate instanceof ThresholdGate)
                        || Stream.concat(metrics.stream(), own)
                                .anyMatch(metric -> metric.name().equals(gate.baseName())));
    }

    /** A regression gate still guards the default metrics of an evaluation that the user's own do not read. */
    private AbstractGate fitted(AbstractGate gate) {
        return gate instanceof RegressionGate regression
                        && scoring.needForOwnMetrics().isPresent()
                ? new RegressionGate(regression.named(), List.of(), regression.slice())
                : gate;
    }

    @SuppressWarnings("unchecked") // A benchmark's metrics read the outcomes of each evaluation that takes them.
    Evaluation<O> gated(
            List<AbstractGate> offered,
            List<MetricDefinition<?>> ownMetrics,
            boolean failOnItem,
            boolean mayStopEarly) {
        List<AbstractGate> taken = new ArrayList<>(offered.stream()
                .filter(gate -> takes(gate, ownMetrics))
                .map(this::fitted)
                .toList());
        if (failOnItem) {
            taken.add(new ItemGate(null, Map.of()));
        }
        List<MetricDefinition<?>> own =
                new ArrayList<>(scoring.needForOwnMetrics().isEmpty() ? ownMetrics : List.of());
        taken.forEach(gate -> own.addAll(gate.ownMetrics()));
        List<MetricDefinition<O>> all = metrics;
        for (MetricDefinition<?> metric : own) {
            all = EvaluationResult.adding(scoring, all, (MetricDefinition<O>) metric);
        }
        Evaluation<O> gated = new Evaluation<>(
                key,
                variant,
                cases,
                scoring,
                procedure,
                all,
                List.copyOf(taken),
                mayStopEarly && !taken.isEmpty(),
                files);
        taken.forEach(gate -> PlanException.blame(gate, () -> gated.validate(gate)));
        return gated;
    }

    private void validate(AbstractGate gate) {
        gate.validate(this::metric);
        List<Item> members = items();
        for (Map.Entry<String, String> part : gate.slice().entrySet()) {
            EvaluationResult.checkSlice(members, part.getKey(), part.getValue());
            members = members.stream()
                    .filter(item -> item.isIn(Map.of(part.getKey(), part.getValue())))
                    .toList();
        }
    }
}
