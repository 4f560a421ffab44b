package dev.personaunit.run.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.config.internal.Section;
import dev.personaunit.config.internal.Yaml;
import dev.personaunit.metric.internal.Estimate;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.OutputFile;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A benchmark as suite files, reports and goals know it. {@code Benchmarks} lists them. */
public interface BenchmarkKind {
    /** Its key in suite files, the {@code benchmark} of its evaluations, and the name of its package. */
    String key();

    /** The keys of its section in a suite file, apart from {@code gates}, which shared code reads. */
    List<String> suiteKeys();

    /** Reads that section. {@code judges} reads a judge of the benchmark's own. */
    Planner read(Section keys, Function<Yaml, JudgeSetup> judges);

    /** Every metric that any of its evaluations can have, a headline first. */
    List<? extends MetricDefinition<?>> metrics();

    /** Its files in the output folder. Every run asks, with the results of all its benchmarks, or with none. */
    default List<OutputFile> files(List<EvaluationResult<?>> results) {
        return List.of();
    }

    /** What a suite sets up for it in vain, such as a prompt that nothing sends. Every suite asks, with its whole plan. */
    default List<String> warnings(SuiteModels models, List<Evaluation<?>> plan) {
        return List.of();
    }

    /** The simple name of its annotation in the package {@code junit}, by which {@code check} finds Java suites. */
    default Optional<String> testAnnotation() {
        return Optional.empty();
    }

    /** {@code compare} ranks runs by the first of these rates that they all have, lowest first. */
    default List<String> rankedBy() {
        return List.of(metrics().get(0).name());
    }

    /** The metrics that {@code compare} shows beside that rate, which an assistant can lower by getting worse. */
    default List<String> shownBeside() {
        return metrics().stream().map(MetricDefinition::name).toList();
    }

    /** What {@code compare} says under a leaderboard that is ranked by this metric. It may add to the board's JSON. */
    default List<String> remarks(String metric, List<? extends RankedRun> runs, ObjectNode json) {
        return List.of();
    }

    /** A finished run on a leaderboard. */
    interface RankedRun {
        /** Runs that share it are not independent. */
        String family();

        /** NaN if the run lacks it. */
        Estimate rate(String metric);
    }
}
