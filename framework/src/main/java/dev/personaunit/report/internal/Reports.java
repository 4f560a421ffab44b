package dev.personaunit.report.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.CsvTable;
import dev.personaunit.metric.internal.OutputFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes a run's reports. */
public final class Reports {
    public static final String SUMMARY = "summary.json";

    private static final CsvTable<Outcome> ERRORS =
            new CsvTable<>("errors.csv", Outcome.class, "evaluation id repeat error", outcome -> Stream.empty(), true);

    private Reports() {}

    /** Replaces all that an earlier run left, so that no file can tell of a verdict that is out of date. */
    public static void write(RunReport report, List<OutputFile> ofBenchmarks, Path folder, Path module) {
        List<SinceApproved> changes = SinceApproved.of(report);
        Optional<WhatChanged> causes = WhatChanged.of(report, changes);
        ObjectNode summary = SummaryJson.write(report, causes, folder.resolve(SUMMARY));
        SummaryMarkdown.write(report, causes, changes, folder.resolve("summary.md"), module);
        ReportPage.write(report, summary, changes, folder.resolve("report.html"));
        ofBenchmarks.forEach(file -> file.replaceIn(folder));
        OutcomesCsv.of(report.results()).replaceIn(folder);
        ERRORS.of(report.results().stream()
                        .filter(result -> !result.errored().isEmpty())
                        .toList())
                .replaceIn(folder);
    }
}
