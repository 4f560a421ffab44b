package dev.personaunit.report.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;

/** Writes a run's reports. */
public final class Reports {
    public static final String SUMMARY = "summary.json";

    private Reports() {}

    /** Replaces all that an earlier run left, so that no file can tell of a verdict that is out of date. */
    public static void write(RunReport report, Path folder, Path module) {
        Tables.write(report, folder);
        ObjectNode summary = SummaryJson.write(report, folder.resolve(SUMMARY));
        List<SinceApproved> changes = SinceApproved.of(report);
        SummaryMarkdown.write(report, changes, folder.resolve("summary.md"), module);
        ReportPage.write(report, summary, changes, folder.resolve("report.html"));
    }
}
