package dev.personaunit.scenarios.internal;

import dev.personaunit.config.internal.Section;
import dev.personaunit.config.internal.Yaml;
import dev.personaunit.datasets.Scenario;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.OutputFile;
import dev.personaunit.run.internal.BenchmarkKind;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.JudgeSetup;
import dev.personaunit.run.internal.SuiteModels;
import dev.personaunit.scenarios.ScenarioOutcome;
import dev.personaunit.scenarios.Scenarios;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Scenarios, as suite files, reports and goals know them. */
public final class ScenariosKind implements BenchmarkKind {

    @Override
    public String key() {
        return "scenarios";
    }

    @Override
    public List<String> suiteKeys() {
        return List.of("dataset", "distance", "kinds", "sample");
    }

    @Override
    public Scenarios read(Section keys, Function<Yaml, JudgeSetup> judges) {
        Scenarios scenarios = Scenarios.on(keys.required("dataset").text());
        keys.with(
                "distance",
                turns -> scenarios.distance(
                        turns.list().stream().mapToInt(Yaml::integer).toArray()));
        keys.with(
                "kinds",
                names -> scenarios.kinds(
                        names.constants(Scenario.Kind.class, "kind").toArray(Scenario.Kind[]::new)));
        keys.with("sample", size -> scenarios.sample(size.integer()));
        return scenarios;
    }

    @Override
    public List<MetricDefinition<ScenarioOutcome>> metrics() {
        return ScenarioMetrics.of(Set.of(Scenario.Kind.values()), true);
    }

    @Override
    public List<OutputFile> files(List<EvaluationResult<?>> results) {
        return List.of(ScenarioView.TABLE.of(results));
    }

    @Override
    public List<String> warnings(SuiteModels models, List<Evaluation<?>> plan) {
        Set<String> sent = plan.stream()
                .flatMap(evaluation ->
                        evaluation.procedure() instanceof ScenarioProcedure ours ? ours.prompts() : Stream.empty())
                .collect(Collectors.toSet());
        return models.prompts()
                .unused(name -> sent.contains(name)
                        ? null
                        : switch (name) {
                            case "scenario-small-talk" -> "scenarios at a distance above 0";
                            case "scenario-answer-line" -> "scenarios with options";
                            case "scenario-quoted-reply" -> "PrefEval's conversations";
                            default -> null;
                        });
    }

    @Override
    public Optional<String> testAnnotation() {
        return Optional.of("ScenarioTest");
    }

    @Override
    public List<String> shownBeside() {
        return Stream.concat(
                        Stream.of(Scenario.Kind.values()).map(ScenarioMetrics::of), Stream.of(ScenarioMetrics.RECALL))
                .map(MetricDefinition::name)
                .toList();
    }
}
