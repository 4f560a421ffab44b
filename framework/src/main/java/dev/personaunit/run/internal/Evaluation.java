package dev.personaunit.run.internal;

import dev.personaunit.gate.internal.AbstractGate;
import dev.personaunit.gate.internal.ItemGate;
import dev.personaunit.gate.internal.RegressionGate;
import dev.personaunit.gate.internal.ThresholdGate;
import dev.personaunit.internal.Hashes;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.Ending;
import dev.personaunit.metric.internal.EvaluationKey;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.GateContext;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.metric.internal.ItemResult;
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
 * @param variant the configuration that shapes outcomes and that the heading and items do not show
 * @param stopsEarly whether the run ends once its gates are decided
 * @param files the files that its items come from
 */
public record Evaluation<O extends Outcome>(
        EvaluationKey heading,
        String variant,
        List<Item> items,
        Scoring<O> scoring,
        Procedure<O> procedure,
        List<MetricDefinition<O>> metrics,
        List<AbstractGate> gates,
        boolean stopsEarly,
        List<LoadedFile> files) {

    public Evaluation(
            EvaluationKey heading,
            String variant,
            List<Item> items,
            Scoring<O> scoring,
            Procedure<O> procedure,
            boolean stopsEarly) {
        this(heading, variant, items, scoring, procedure, scoring.metrics(), List.of(), stopsEarly, List.of());
    }

    public Evaluation<O> loadedFrom(List<LoadedFile> files) {
        return new Evaluation<>(heading, variant, items, scoring, procedure, metrics, gates, stopsEarly, files);
    }

    public String id() {
        return heading.id();
    }

    /** The same for evaluations that are configured alike, whatever their datasets hold today. */
    String identity() {
        return Hashes.brief(heading.kind(), heading.dataset(), variant);
    }

    /** Changes with anything here that could change a result. */
    public String hash() {
        List<String> parts = new ArrayList<>(List.of(
                identity(), gates.stream().map(AbstractGate::storedKey).toList().toString()));
        items.forEach(item -> parts.add(item.id() + " " + item.content() + " " + new TreeMap<>(item.tags())));
        return Hashes.of(parts);
    }

    public MetricDefinition<O> metric(String name) {
        return metrics.stream()
                .filter(metric -> metric.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(absence(name)));
    }

    /** The findings of the whole evaluation, from what came of its items. */
    public EvaluationResult<O> findings(GateContext terms, List<ItemResult<O>> results, Ending ending) {
        return new EvaluationResult<>(heading, scoring, metrics, terms, results, ending, 0, Map.of(), null);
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
        return new Evaluation<>(
                heading.withId(id), variant, items, scoring, procedure, metrics, gates, stopsEarly, files);
    }

    String absence(String metric) {
        return EvaluationResult.absence(scoring, metrics, metric);
    }

    /** A slice by setting, method or instrument picks evaluations. */
    boolean matches(Map<String, String> slice) {
        return slice.entrySet().stream()
                .allMatch(part -> heading.attributes()
                        .getOrDefault(part.getKey(), part.getValue())
                        .equals(part.getValue()));
    }

    boolean takes(AbstractGate gate, List<MetricDefinition<?>> ownMetrics) {
        Stream<MetricDefinition<?>> own = scoring.takesOwnMetrics()
                ? Stream.concat(gate.ownMetrics().stream(), ownMetrics.stream())
                : Stream.empty();
        return matches(gate.slice())
                && (!(gate instanceof ThresholdGate)
                        || Stream.concat(metrics.stream(), own)
                                .anyMatch(metric -> metric.name().equals(gate.baseName())));
    }

    /** A regression gate still guards the default metrics of an evaluation that the user's own do not read. */
    private AbstractGate fitted(AbstractGate gate) {
        return gate instanceof RegressionGate regression && !scoring.takesOwnMetrics()
                ? new RegressionGate(regression.named(), List.of(), regression.slice())
                : gate;
    }

    @SuppressWarnings("unchecked") // A benchmark's metrics read the outcomes of each evaluation that takes them.
    Evaluation<O> gated(List<AbstractGate> offered, List<MetricDefinition<?>> ownMetrics, SuiteSettings outlook) {
        List<AbstractGate> taken = new ArrayList<>(offered.stream()
                .filter(gate -> takes(gate, ownMetrics))
                .map(this::fitted)
                .toList());
        if (outlook.failOnItem()) {
            taken.add(new ItemGate(null, Map.of()));
        }
        List<MetricDefinition<?>> own = new ArrayList<>(scoring.takesOwnMetrics() ? ownMetrics : List.of());
        taken.forEach(gate -> own.addAll(gate.ownMetrics()));
        List<MetricDefinition<O>> all = metrics;
        for (MetricDefinition<?> metric : own) {
            all = EvaluationResult.adding(scoring, all, (MetricDefinition<O>) metric);
        }
        Evaluation<O> gated = new Evaluation<>(
                heading,
                variant,
                items,
                scoring,
                procedure,
                all,
                List.copyOf(taken),
                stopsEarly && !taken.isEmpty(),
                files);
        taken.forEach(gate -> PlanException.blame(gate, () -> gated.validate(gate)));
        return gated;
    }

    private void validate(AbstractGate gate) {
        gate.validate(this::metric);
        List<Item> members = items;
        for (Map.Entry<String, String> part : gate.slice().entrySet()) {
            EvaluationResult.checkSlice(members, part.getKey(), part.getValue());
            members = members.stream()
                    .filter(item -> item.isIn(Map.of(part.getKey(), part.getValue())))
                    .toList();
        }
    }
}
