package dev.personaunit.run.internal;

import dev.personaunit.gate.internal.AbstractGate;
import dev.personaunit.metric.internal.MetricDefinition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A benchmark's evaluations, and the gates and users' metrics that are still to be shared out among them. */
public record Plan(List<Evaluation<?>> evaluations, List<AbstractGate> gates, List<MetricDefinition<?>> ownMetrics) {

    /** The evaluations of these benchmarks, each with its gates and an id of its own. */
    public static List<Evaluation<?>> of(List<? extends Planner> benchmarks, SuiteSettings outlook) {
        List<Evaluation<?>> all = new ArrayList<>();
        benchmarks.forEach(benchmark -> PlanException.blame(
                benchmark, () -> all.addAll(benchmark.plan(outlook).gated(outlook))));
        return withDistinctIds(all);
    }

    /** Evaluations that are alike in everything share an id; others of one kind are told apart by a suffix. */
    public static List<Evaluation<?>> withDistinctIds(List<Evaluation<?>> evaluations) {
        Map<String, Map<String, Evaluation<?>>> byKind = new HashMap<>();
        for (Evaluation<?> evaluation : evaluations) {
            byKind.computeIfAbsent(evaluation.heading().kind(), kind -> new HashMap<>())
                    .put(evaluation.identity(), evaluation);
        }
        List<Evaluation<?>> named = new ArrayList<>();
        for (Evaluation<?> evaluation : evaluations) {
            Collection<Evaluation<?>> ofKind =
                    byKind.getOrDefault(evaluation.heading().kind(), Map.of()).values();
            String dataset = stem(evaluation);
            String id = evaluation.heading().kind();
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
        return evaluation
                .heading()
                .dataset()
                .replaceAll(".*[/\\\\:]|\\.\\w+$", "")
                .replaceAll("[^\\w-]+", "-");
    }

    private List<Evaluation<?>> gated(SuiteSettings outlook) {
        for (AbstractGate gate : gates) {
            if (evaluations.stream().noneMatch(evaluation -> evaluation.takes(gate, ownMetrics))) {
                throw new PlanException(gate, "The gate " + gate.name() + " applies to nothing. " + whyUnused(gate));
            }
            if (!gate.ownMetrics().isEmpty()
                    && evaluations.stream()
                            .noneMatch(one ->
                                    one.matches(gate.slice()) && one.scoring().takesOwnMetrics())) {
                throw new PlanException(
                        gate,
                        "The gate " + gate.name() + " names a metric of your own, which needs the task instrument.");
            }
        }
        return evaluations.stream()
                .<Evaluation<?>>map(evaluation -> evaluation.gated(gates, ownMetrics, outlook))
                .toList();
    }

    private String whyUnused(AbstractGate gate) {
        return evaluations.stream()
                .filter(evaluation -> evaluation.matches(gate.slice()))
                .findFirst()
                .map(evaluation -> evaluation.absence(gate.baseName()))
                .orElse("No evaluation has " + gate.slice() + ".");
    }
}
