package dev.personaunit.goal.internal;

import dev.personaunit.internal.Names;
import dev.personaunit.internal.Text;
import dev.personaunit.suite.internal.LastRun;
import dev.personaunit.suite.internal.RunOptions;
import java.util.ArrayList;
import java.util.List;

/** Words a suite that did not pass. The console summary above it and the report have the details. */
final class FailedSuiteMessage {
    private static final int MOST_REASONS = 5;
    private static final int REASON_LENGTH = 600;

    private FailedSuiteMessage() {}

    static String describe(LastRun run, RunOptions options) {
        List<String> lines = new ArrayList<>(List.of("Suite " + run.suite() + ": " + Names.of(run.verdict()) + "."));
        run.reasons().stream()
                .limit(MOST_REASONS)
                .forEach(reason -> lines.add("  " + Text.excerpt(reason, REASON_LENGTH)));
        if (run.reasons().size() > MOST_REASONS) {
            lines.add("  And " + (run.reasons().size() - MOST_REASONS) + " more.");
        }
        lines.add("  Report: " + options.outputOf(run.suite()).resolve("report.html"));
        return String.join("\n", lines);
    }
}
