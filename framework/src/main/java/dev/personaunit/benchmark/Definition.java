package dev.personaunit.benchmark;

import dev.personaunit.internal.Require;
import dev.personaunit.internal.Resources;
import dev.personaunit.metric.internal.EvaluationKey;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.SuiteSettings;
import dev.personaunit.stats.Tally;
import dev.personaunit.suite.internal.Benchmarks;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All that a user has said of a benchmark, but for its gates. */
record Definition<I, R>(
        String name,
        Items<I> items,
        List<String> needs,
        RecordCodec<R> codec,
        Benchmark.Procedure<? super I, R> procedure,
        List<MetricDefinition<BenchmarkOutcome<I, R>>> metrics,
        @Nullable String fingerprint) {

    static final String JUDGE = "judge";
    static final List<String> NEEDS = List.of("facts", "preferences", "history", JUDGE);

    private static final String FIRST_METRIC =
            "must be a rate of failures, since it says which items fail. Start with rate(...), where lower is better.";

    /** The name is also an evaluation's id, and the folder in which the report looks for a benchmark's script. */
    static void checkName(String name) {
        Require.that(
                name.matches("[a-z][a-z0-9-]{0,63}"),
                "'" + name + "' cannot name a benchmark. Use up to 64 lower-case letters, digits and hyphens, and start"
                        + " with a letter.");
        Require.that(
                Benchmarks.keys().stream().noneMatch(key -> (name + "-").startsWith(key + "-"))
                        && Resources.find(name + "/page.js").isEmpty(),
                "PersonaUnit keeps the name '" + name
                        + "' for itself. Give your benchmark one that starts with another word.");
    }

    Definition<I, R> withMetric(String metric, Scale scale, Function<? super R, Tally> tally) {
        Objects.requireNonNull(tally, "tally");
        Require.that(!metrics.isEmpty() || scale == Scale.RATE, "The first metric of " + name + " " + FIRST_METRIC);
        Require.that(!hasMetric(metric), name + " already has a metric " + metric + ".");
        List<MetricDefinition<BenchmarkOutcome<I, R>>> all = new ArrayList<>(metrics);
        all.add(MetricDefinition.<BenchmarkOutcome<I, R>>perOutcome(
                        metric, scale, outcome -> tally.apply(outcome.value()))
                .meaning("Your own metric"));
        return new Definition<>(name, items, needs, codec, procedure, all, fingerprint);
    }

    Definition<I, R> withLastHigherIsBetter() {
        Require.that(metrics.size() > 1, "The first metric of " + name + " " + FIRST_METRIC);
        List<MetricDefinition<BenchmarkOutcome<I, R>>> all = new ArrayList<>(metrics);
        all.add(all.remove(all.size() - 1).higherIsBetter());
        return new Definition<>(name, items, needs, codec, procedure, all, fingerprint);
    }

    Definition<I, R> withFingerprint(String declared) {
        return new Definition<>(name, items, needs, codec, procedure, metrics, declared);
    }

    boolean hasMetric(String metric) {
        return metrics.stream().anyMatch(own -> own.name().equals(metric));
    }

    List<String> neededOfUsers() {
        return needs.stream().filter(need -> !need.equals(JUDGE)).toList();
    }

    /** The key and variant depend on the name alone, so that a suite refuses two benchmarks that share it. */
    Evaluation<BenchmarkOutcome<I, R>> evaluation(SuiteSettings settings, List<String> warnings) {
        Require.that(
                !metrics.isEmpty(), "The benchmark " + name + " has no metric, so nothing could fail. Add rate(...).");
        Require.that(settings.hasJudge() || !needs.contains(JUDGE), lackOfJudge(name));
        List<Items.Entry<I>> entries = items.entries(name);
        return Evaluation.of(
                EvaluationKey.of(name, "your code"),
                "",
                new CustomProcedure<>(this, entries),
                new CustomScoring<>(this, entries, settings.repeats() > 1, warnings),
                List.of());
    }

    static String lackOfJudge(String name) {
        return "The benchmark " + name + " needs a judge. Give the suite a language model as its judge.";
    }
}
