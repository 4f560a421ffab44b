package dev.personaunit.run.internal;

import dev.personaunit.datasets.Dataset;
import java.util.List;
import java.util.stream.Stream;

/** What a run tells of one file that it loaded: a line at its start, and warnings in its reports. */
public record Intake(String summary, List<String> warnings) {

    public static Intake of(Dataset<?> dataset) {
        return new Intake(dataset.summary(), dataset.warnings());
    }

    /** The same, with warnings about how the file is used. */
    public Intake withWarnings(List<String> more) {
        return new Intake(
                summary, Stream.concat(warnings.stream(), more.stream()).toList());
    }

    /** A line for each file, however many evaluations share it. */
    public static List<String> summaries(List<Evaluation<?>> plan) {
        return plan.stream()
                .flatMap(evaluation -> evaluation.intakes().stream())
                .map(Intake::summary)
                .distinct()
                .toList();
    }

    public static List<String> warningsOf(List<Evaluation<?>> plan) {
        return plan.stream()
                .flatMap(evaluation -> evaluation.intakes().stream())
                .flatMap(intake -> intake.warnings().stream())
                .distinct()
                .toList();
    }
}
