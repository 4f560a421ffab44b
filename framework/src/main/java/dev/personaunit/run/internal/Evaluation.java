package dev.personaunit.run.internal;

import dev.personaunit.gate.internal.ItemGate;
import dev.personaunit.gate.internal.RegressionGate;
import dev.personaunit.gate.internal.Rule;
import dev.personaunit.gate.internal.ThresholdGate;
import dev.personaunit.internal.Hashes;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.Ending;
import dev.personaunit.metric.internal.Findings;
import dev.personaunit.metric.internal.Heading;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.metric.internal.Measure;
import dev.personaunit.metric.internal.Scoring;
import dev.personaunit.metric.internal.Terms;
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
 * @param intakes the files that its items come from
 */
public record Evaluation<O extends Outcome>(
        Heading heading,
        String variant,
        List<Item> items,
        Scoring<O> scoring,
        Procedure<O> procedure,
        List<Measure<O>> metrics,
        List<Rule> gates,
        boolean stopsEarly,
        List<Intake> intakes) {

    public Evaluation(
            Heading heading,
            String variant,
            List<Item> items,
            Scoring<O> scoring,
            Procedure<O> procedure,
            boolean stopsEarly) {
        this(heading, variant, items, scoring, procedure, scoring.metrics(), List.of(), stopsEarly, List.of());
    }

    public Evaluation<O> loadedFrom(List<Intake> files) {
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
        List<String> parts = new ArrayList<>(
                List.of(identity(), gates.stream().map(Rule::storedKey).toList().toString()));
        items.forEach(item -> parts.add(item.id() + " " + item.content() + " " + new TreeMap<>(item.tags())));
        return Hashes.of(parts);
    }

    public Measure<O> metric(String name) {
        return metrics.stream()
                .filter(metric -> metric.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(absence(name)));
    }

    /** The findings of the whole evaluation, from what came of its items. */
    public Findings<O> findings(Terms terms, List<ItemResult<O>> results, Ending ending) {
        return new Findings<>(heading, scoring, metrics, terms, results, ending, 0, Map.of(), null);
    }

    /** How many comparisons its regression gates make. */
    public int comparisons() {
        return gates.stream().mapToInt(this::comparisons).sum();
    }

    public int comparisons(Rule gate) {
        return gate instanceof RegressionGate regression
                ? regression.guarded(scoring).size()
                : 0;
    }

    Evaluation<O> withId(String id) {
        return new Evaluation<>(
                heading.withId(id), variant, items, scoring, procedure, metrics, gates, stopsEarly, intakes);
    }

    String absence(String metric) {
        return Findings.absence(scoring, metrics, metric);
    }

    /** A slice by setting, method or instrument picks evaluations. */
    boolean matches(Map<String, String> slice) {
        return slice.entrySet().stream()
                .allMatch(part -> heading.attributes()
                        .getOrDefault(part.getKey(), part.getValue())
                        .equals(part.getValue()));
    }

    boolean takes(Rule gate, List<Measure<?>> ownMetrics) {
        Stream<Measure<?>> own = scoring.takesOwnMetrics()
                ? Stream.concat(gate.ownMetrics().stream(), ownMetrics.stream())
                : Stream.empty();
        return matches(gate.slice())
                && (!(gate instanceof ThresholdGate)
                        || Stream.concat(metrics.stream(), own)
                                .anyMatch(metric -> metric.name().equals(gate.subject())));
    }

    /** A regression gate still guards the default metrics of an evaluation that the user's own do not read. */
    private Rule fitted(Rule gate) {
        return gate instanceof RegressionGate regression && !scoring.takesOwnMetrics()
                ? new RegressionGate(regression.named(), List.of(), regression.slice())
                : gate;
    }

    @SuppressWarnings("unchecked") // A benchmark's metrics read the outcomes of each evaluation that takes them.
    Evaluation<O> gated(List<Rule> offered, List<Measure<?>> ownMetrics, Outlook outlook) {
        List<Rule> taken = new ArrayList<>(offered.stream()
                .filter(gate -> takes(gate, ownMetrics))
                .map(this::fitted)
                .toList());
        if (outlook.failOnItem()) {
            taken.add(new ItemGate(null, Map.of()));
        }
        List<Measure<?>> own = new ArrayList<>(scoring.takesOwnMetrics() ? ownMetrics : List.of());
        taken.forEach(gate -> own.addAll(gate.ownMetrics()));
        List<Measure<O>> all = metrics;
        for (Measure<?> metric : own) {
            all = Findings.adding(scoring, all, (Measure<O>) metric);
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
                intakes);
        taken.forEach(gate -> PlanException.blame(gate, () -> gated.validate(gate)));
        return gated;
    }

    private void validate(Rule gate) {
        gate.validate(this::metric);
        List<Item> members = items;
        for (Map.Entry<String, String> part : gate.slice().entrySet()) {
            Findings.checkSlice(members, part.getKey(), part.getValue());
            members = members.stream()
                    .filter(item -> item.isIn(Map.of(part.getKey(), part.getValue())))
                    .toList();
        }
    }
}
