package dev.personaunit.run.internal;

import dev.personaunit.gate.internal.AbstractGate;
import dev.personaunit.internal.Require;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.Scale;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A benchmark's evaluations, and the gates and users' metrics that are still to be shared out among them. */
public record Plan(List<Evaluation<?>> evaluations, List<AbstractGate> gates, List<MetricDefinition<?>> ownMetrics) {

    /** The evaluations of these benchmarks, each with its gates and an id of its own. */
    public static List<Evaluation<?>> of(List<? extends Planner> benchmarks, SuiteSettings settings) {
        List<Evaluation<?>> all = new ArrayList<>();
        benchmarks.forEach(benchmark -> PlanException.blame(
                benchmark,
                () -> all.addAll(
                        new Plan(benchmark.plan(settings), benchmark.gates, benchmark.ownMetrics).gated(settings))));
        return withDistinctIds(all);
    }

    /** Evaluations that are alike in everything share an id; others of one kind are told apart by a suffix. */
    public static List<Evaluation<?>> withDistinctIds(List<Evaluation<?>> evaluations) {
        Map<String, Map<String, Evaluation<?>>> byKind = new HashMap<>();
        for (Evaluation<?> evaluation : evaluations) {
            byKind.computeIfAbsent(evaluation.key().kind(), kind -> new HashMap<>())
                    .put(evaluation.identity(), evaluation);
        }
        List<Evaluation<?>> named = new ArrayList<>();
        for (Evaluation<?> evaluation : evaluations) {
            Collection<Evaluation<?>> ofKind =
                    byKind.getOrDefault(evaluation.key().kind(), Map.of()).values();
            String dataset = stem(evaluation);
            String id = evaluation.key().kind();
            if (ofKind.size() > 1) {
                boolean datasetTells =
                        ofKind.stream().map(Plan::stem).filter(dataset::equals).count() == 1;
                id += "-" + dataset
                        + (datasetTells ? "" : "-" + evaluation.identity().substring(0, 6));
            }
            named.add(evaluation.withId(id));
        }
        return named;
    }

    private static String stem(Evaluation<?> evaluation) {
        return evaluation.key().dataset().replaceAll(".*[/\\\\:]|\\.\\w+$", "").replaceAll("[^\\w-]+", "-");
    }

    private List<Evaluation<?>> gated(SuiteSettings settings) {
        evaluations.forEach(Plan::checkShape);
        for (AbstractGate gate : gates) {
            if (evaluations.stream().noneMatch(evaluation -> evaluation.takes(gate, ownMetrics))) {
                throw new PlanException(gate, "The gate " + gate.name() + " applies to nothing. " + whyUnused(gate));
            }
            List<String> needs = evaluations.stream()
                    .filter(one -> one.matches(gate.slice()))
                    .map(one -> one.scoring().needForOwnMetrics().orElse(""))
                    .toList();
            if (!gate.ownMetrics().isEmpty() && !needs.contains("")) {
                throw new PlanException(
                        gate,
                        "The gate " + gate.name() + " names a metric of your own, which needs " + needs.get(0) + ".");
            }
        }
        boolean stopsEarly = settings.stopsEarly(
                gates,
                evaluations.stream()
                        .<MetricDefinition<?>>flatMap(one -> one.metrics().stream())
                        .toList());
        return evaluations.stream()
                .<Evaluation<?>>map(
                        evaluation -> evaluation.gated(gates, ownMetrics, settings.failOnItem(), stopsEarly))
                .toList();
    }

    /** What shared code takes for granted of any benchmark. A slip here would count items wrongly, and say nothing. */
    private static void checkShape(Evaluation<?> evaluation) {
        List<Item> items = evaluation.items();
        Require.that(
                !items.isEmpty() && items.stream().map(Item::id).distinct().count() == items.size(),
                evaluation.id() + " needs at least one item, and an id for each that no other has.");
        MetricDefinition<?> headline = evaluation.metrics().get(0);
        Require.that(
                headline.isCounted() && headline.scale() == Scale.RATE && headline.higherIsWorse(),
                "The first metric of " + evaluation.id() + " must be a rate of failures.");
    }

    private String whyUnused(AbstractGate gate) {
        return evaluations.stream()
                .filter(evaluation -> evaluation.matches(gate.slice()))
                .findFirst()
                .map(evaluation -> evaluation.absence(gate.baseName()))
                .orElse("No evaluation has " + gate.slice() + ".");
    }
}
