package dev.personaunit.perg.internal;

import dev.personaunit.config.internal.Section;
import dev.personaunit.config.internal.Yaml;
import dev.personaunit.datasets.GoldIndex;
import dev.personaunit.internal.Names;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.OutputFile;
import dev.personaunit.perg.Method;
import dev.personaunit.perg.Perg;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.perg.ReadBy;
import dev.personaunit.perg.Setting;
import dev.personaunit.run.internal.BenchmarkKind;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.JudgeSetup;
import dev.personaunit.run.internal.SuiteModels;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** PERG, as suite files, reports and goals know it. */
public final class PergKind implements BenchmarkKind {
    @Override
    public String key() {
        return "perg";
    }

    @Override
    public List<String> suiteKeys() {
        return List.of(("dataset goldIndex settings methods sample answerLine read language irrelevantPreferences"
                        + " histories distance identities rate")
                .split(" ", -1));
    }

    @Override
    public Perg read(Section keys, Function<Yaml, JudgeSetup> judges) {
        Perg perg = Perg.on(keys.required("dataset").text());
        keys.with(
                "settings",
                names -> perg.settings(names.constants(Setting.class, "setting").toArray(Setting[]::new)));
        keys.with(
                "methods",
                names -> perg.methods(names.constants(Method.class, "method").toArray(Method[]::new)));
        keys.with("sample", size -> perg.sample(size.integer()));
        keys.with("goldIndex", index -> perg.goldIndex(goldIndex(index)));
        keys.with("read", name -> perg.read(Names.parse(ReadBy.class, "reader", name.text())));
        keys.with("language", tag -> perg.language(tag.text()));
        keys.with("irrelevantPreferences", file -> perg.irrelevantPreferences(file.text()));
        keys.with("histories", file -> perg.histories(file.text()));
        keys.with("identities", file -> perg.identities(file.text()));
        keys.with(
                "distance",
                turns -> perg.distance(
                        turns.list().stream().mapToInt(Yaml::integer).toArray()));
        keys.with("rate", on -> perg.rate(on.bool()));
        return keys.isOn("answerLine") ? perg.answerLine() : perg;
    }

    @Override
    public List<MetricDefinition<PergOutcome>> metrics() {
        return PergMetrics.ALL;
    }

    @Override
    public List<OutputFile> files(List<EvaluationResult<?>> results) {
        return List.of(PergView.ITEMS.of(results));
    }

    @Override
    public List<String> warnings(SuiteModels models, List<Evaluation<?>> plan) {
        List<PergProcedure> runs = plan.stream()
                .map(Evaluation::procedure)
                .filter(PergProcedure.class::isInstance)
                .map(PergProcedure.class::cast)
                .toList();
        Predicate<String> lacks =
                method -> runs.stream().noneMatch(run -> Names.of(run.method()).equals(method));
        return models.prompts().unused(name -> switch (name) {
            case "answer-line", "answer-line-free-form" ->
                runs.stream().noneMatch(run -> run.options().answerLine()) ? "answerLine" : null;
            case "preference-judge", "choice-judge", "equivalence-judge" ->
                models.judge() == null || runs.isEmpty() ? "PERG with a judge" : null;
            case "points-judge" ->
                runs.stream()
                                .flatMap(run -> run.questions().stream())
                                .allMatch(question ->
                                        PointGrader.inWords(question).isEmpty())
                        ? "points in plain words"
                        : null;
            case "history-judge" ->
                models.judge() == null
                                || runs.stream()
                                        .noneMatch(run -> run.anyUser(
                                                user -> !user.history().isEmpty()))
                        ? "histories and a judge"
                        : null;
            case "history-preferences" ->
                runs.stream()
                                .noneMatch(run ->
                                        run.method() == Method.PREF_ALIGNER && run.anyUser(Personalization::hasTurns))
                        ? "earlier turns and the method pref-aligner"
                        : null;
            case "history-acknowledgement", "history-belief", "history-denial", "history-small-talk" ->
                runs.stream().flatMap(PergProcedure::turnPrompts).noneMatch(name::equals)
                        ? "a setting whose earlier turns hold it"
                        : null;
            case "chain-of-thought", "in-context", "pref-aligner" -> lacks.test(name) ? "the method " + name : null;
            case "self-critique", "self-rewrite" -> lacks.test("self-critic") ? "the method self-critic" : null;
            default -> null;
        });
    }

    @Override
    public Optional<String> testAnnotation() {
        return Optional.of("PergTest");
    }

    @Override
    public List<String> rankedBy() {
        return List.of("robustnessError", "breakageRate");
    }

    @Override
    public List<String> shownBeside() {
        return List.of("breakageRate", "baselineAccuracy", "alignmentFailure", "unchangedRate");
    }

    private static GoldIndex goldIndex(Yaml value) {
        return switch (value.text()) {
            case "0" -> GoldIndex.ZERO;
            case "1" -> GoldIndex.ONE;
            case "text" -> GoldIndex.TEXT;
            default ->
                throw value.error("must be 0 or 1 if the answers are option numbers that count from there, or text.");
        };
    }
}
