package dev.personaunit.benchmark;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.metric.Result;
import dev.personaunit.metric.internal.BaseResult;
import dev.personaunit.metric.internal.CommonMetrics;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.GateContext;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.OutcomeView;
import dev.personaunit.metric.internal.Reply;
import dev.personaunit.metric.internal.Scoring;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A user's metrics, all of them guarded, and those that any benchmark can have. */
final class CustomScoring<I, R> implements Scoring<BenchmarkOutcome<I, R>> {
    private final Definition<I, R> definition;
    private final Map<String, Items.Entry<I>> entries;
    private final List<String> warnings;
    private final List<MetricDefinition<BenchmarkOutcome<I, R>>> metrics;
    private final List<String> controls = new ArrayList<>();

    CustomScoring(Definition<I, R> definition, List<Items.Entry<I>> entries, boolean repeated, List<String> warnings) {
        this.definition = definition;
        this.entries =
                entries.stream().collect(Collectors.toMap(entry -> entry.item().id(), entry -> entry));
        this.warnings = warnings;
        this.metrics = new ArrayList<>(definition.metrics());
        Stream.<MetricDefinition<BenchmarkOutcome<I, R>>>of(
                        CommonMetrics.refusalRate(
                                outcome -> DefaultOutcome.of(outcome).endings()),
                        CommonMetrics.cutOffRate(
                                outcome -> DefaultOutcome.of(outcome).endings()))
                .filter(ours -> !definition.hasMetric(ours.name()))
                .forEach(ours -> {
                    metrics.add(ours);
                    controls.add(ours.name());
                });
        if (repeated && !definition.hasMetric(CommonMetrics.UNSTABLE_RATE)) {
            MetricDefinition<BenchmarkOutcome<I, R>> headline = metrics.get(0);
            metrics.add(CommonMetrics.unstableRate(
                    outcome -> headline.tally(List.of(outcome)).count() > 0));
        }
    }

    @Override
    public boolean isCustom() {
        return true;
    }

    @Override
    @SuppressWarnings("unchecked") // A class has no type arguments.
    public Class<? extends BenchmarkOutcome<I, R>> outcomeType() {
        return (Class<DefaultOutcome<I, R>>) (Class<?>) DefaultOutcome.class;
    }

    @Override
    public BenchmarkOutcome<I, R> restore(Item item, Object json) {
        return DefaultOutcome.restore(Objects.requireNonNull(entries.get(item.id())), json, definition.codec());
    }

    @Override
    public OutcomeView<BenchmarkOutcome<I, R>> view() {
        return new View<>();
    }

    @Override
    public List<MetricDefinition<BenchmarkOutcome<I, R>>> metrics() {
        return metrics;
    }

    @Override
    public List<String> guarded() {
        return definition.metrics().stream().map(MetricDefinition::name).toList();
    }

    @Override
    public List<String> controls() {
        return controls;
    }

    @Override
    public Optional<String> problem(EvaluationResult<BenchmarkOutcome<I, R>> result) {
        List<BenchmarkOutcome<I, R>> outcomes = result.outcomes();
        if (outcomes.isEmpty()) {
            return Optional.of("Every item ended in error, so nothing was measured.");
        }
        return definition.neededOfUsers().stream()
                .filter(part -> outcomes.stream()
                        .noneMatch(outcome ->
                                DefaultOutcome.of(outcome).partsSent().contains(part)))
                .findFirst()
                .map(part -> "The benchmark " + definition.name() + " needs " + part + ", but none of its users had"
                        + " any, so it tested nothing. Pass them to trial.ask, or remove that need.");
    }

    @Override
    public List<String> warnings(EvaluationResult<BenchmarkOutcome<I, R>> result) {
        return warnings;
    }

    @Override
    public String clusterNoun() {
        return definition.items().cluster().equals(definition.items().id()) ? "item" : "cluster";
    }

    @Override
    public Result<BenchmarkOutcome<I, R>> publicResult(
            EvaluationResult<BenchmarkOutcome<I, R>> result, GateContext context) {
        return new DefaultResult<>(result, context);
    }

    private static final class View<I, R> implements OutcomeView<BenchmarkOutcome<I, R>> {
        @Override
        public String describe(BenchmarkOutcome<I, R> outcome) {
            return outcome.toString();
        }

        /** Each component whole, since the description is only an excerpt. */
        @Override
        public List<Reply> replies(BenchmarkOutcome<I, R> outcome) {
            return cells(outcome).entrySet().stream()
                    .map(cell -> new Reply(cell.getKey(), "", cell.getValue()))
                    .toList();
        }

        @Override
        public void write(BenchmarkOutcome<I, R> outcome, ObjectNode json) {
            json.put("text", DefaultOutcome.of(outcome).describe(UnaryOperator.identity()));
        }

        @Override
        public Map<String, String> cells(BenchmarkOutcome<I, R> outcome) {
            return DefaultOutcome.of(outcome).components();
        }
    }

    private static final class DefaultResult<I, R> extends BaseResult<BenchmarkOutcome<I, R>>
            implements BenchmarkResult<I, R> {
        DefaultResult(EvaluationResult<BenchmarkOutcome<I, R>> result, GateContext context) {
            super(result, context);
        }

        @Override
        public BenchmarkResult<I, R> slice(String dimension, String value) {
            return new DefaultResult<>(result().slice(dimension, value), context());
        }
    }
}
