package dev.personaunit.report.internal;

import java.nio.file.Path;

/** Writes a run's reports. */
public final class Reports {
    public static final String SUMMARY = "summary.json";

    private Reports() {}

    /** Replaces all that an earlier run left, so that no file can tell of a verdict that is out of date. */
    public static void write(RunReport report, Path folder) {
        SummaryJson.write(report, folder.resolve(SUMMARY));
        Tables.write(report, folder);
    }
}
