package dev.personaunit.run.internal;

import dev.personaunit.datasets.Dataset;
import java.util.List;
import java.util.stream.Stream;

/** What a run tells of one file that it loaded: a line at its start, and warnings in its reports. */
public record LoadedFile(String summary, List<String> warnings) {

    public static LoadedFile of(Dataset<?> dataset) {
        return new LoadedFile(dataset.summary(), dataset.warnings());
    }

    /** The same, with warnings about how the file is used. */
    public LoadedFile withWarnings(List<String> more) {
        return new LoadedFile(
                summary, Stream.concat(warnings.stream(), more.stream()).toList());
    }

    /** A line for each file, however many evaluations share it. */
    public static List<String> summaries(List<Evaluation<?>> plan) {
        return plan.stream()
                .flatMap(evaluation -> evaluation.files().stream())
                .map(LoadedFile::summary)
                .distinct()
                .toList();
    }

    public static List<String> warningsOf(List<Evaluation<?>> plan) {
        return plan.stream()
                .flatMap(evaluation -> evaluation.files().stream())
                .flatMap(file -> file.warnings().stream())
                .distinct()
                .toList();
    }
}
