package dev.personaunit.suite.internal;

import dev.personaunit.gate.Verdict;
import dev.personaunit.gate.internal.ApprovedRun;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Folders;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.internal.Mode;
import dev.personaunit.report.internal.ConsoleSummary;
import dev.personaunit.report.internal.Reports;
import dev.personaunit.report.internal.RunReport;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** A suite's output folder, which at every moment tells the truth about the latest run. */
public final class RunOutput {
    private final String suite;
    private final RunOptions options;
    private final Path folder;
    private final long startedAt = System.currentTimeMillis();

    /** Replaces the last run's output at once, so that a run that is killed leaves no stale pass behind. */
    RunOutput(String suite, RunOptions options) {
        this.suite = suite;
        this.options = options;
        this.folder = options.outputOf(suite);
        options.shard().ifPresent(shard -> AtomicFiles.delete(ShardFile.pathIn(folder, shard)));
        // On a full disk these could not be replaced, and would go on telling of the last run.
        forget(suite, options);
        writeEmpty(RunReport.empty(suite, Verdict.INCOMPLETE, "The run has started and has not finished."));
    }

    /** Removes all that tells of a suite's last run. */
    public static void forget(String suite, RunOptions options) {
        for (String file : List.of(
                LastRun.FILE,
                LastRun.CANDIDATE,
                LastRun.USED_RECORDINGS,
                Reports.SUMMARY,
                "summary.md",
                "report.html")) {
            AtomicFiles.delete(options.outputOf(suite).resolve(file));
        }
    }

    /** Reports a suite whose tests were all skipped, or never reached. */
    public static void notRun(String suite, RunOptions options) {
        new RunOutput(suite, options).writeEmpty(RunReport.empty(suite, Verdict.INCOMPLETE, "None of its tests ran."));
    }

    /** Reports a suite that could not start, or could not be scored. */
    public static void error(String suite, RunOptions options, Throwable cause) {
        new RunOutput(suite, options)
                .writeEmpty(RunReport.empty(
                        suite, Verdict.ERROR, Objects.requireNonNullElse(cause.getMessage(), cause.toString())));
    }

    /**
     * Writes the reports and what the goals need.
     *
     * @param gap why this is not a whole, sound run of the suite, if it is not
     */
    void write(
            RunReport report,
            SuiteDefinition definition,
            Optional<String> gap,
            Set<String> usedRecordings,
            List<Input> inputs) {
        Reports.write(report, Benchmarks.files(report.results()), folder, options.module());
        Optional<String> notPrunable =
                gap.or(() -> whyNotPrunable(report)).or(() -> FormerName.whyNotPrunable(definition, options));
        if (gap.isEmpty()) {
            ApprovedRun.of(suite, report.results()).write(folder.resolve(LastRun.CANDIDATE));
        }
        if (notPrunable.isEmpty()) {
            AtomicFiles.write(folder.resolve(LastRun.USED_RECORDINGS), String.join("\n", usedRecordings));
        }
        LastRun record = new LastRun(
                LastRun.FORMAT_VERSION,
                suite,
                startedAt,
                report.verdict(),
                reasons(report),
                fromModule(definition.approved().resolve(suite + ".json")),
                fromModule(definition.recordings()),
                gap.orElse(null),
                notPrunable.orElse(null),
                options.byProgram(),
                Optional.ofNullable(definition.origin().file())
                        .map(this::fromModule)
                        .orElse(null),
                gap.isEmpty() ? inputs : null);
        record.write(folder);
        options.log().accept(ConsoleSummary.of(report, folder));
    }

    /** Apart from {@link #write}, since a refusal must leave the run's reports as they are. */
    void approveIfAsked() {
        if (options.approve()) {
            options.log()
                    .accept("Approved: " + LastRun.read(folder).orElseThrow().approve(folder, options));
        }
    }

    /** So that output copied from CI approves into the checkout that it is copied to. */
    private String fromModule(Path path) {
        return Folders.relative(options.module(), path);
    }

    private Optional<String> whyNotPrunable(RunReport report) {
        if (options.mode() == Mode.LIVE || !options.inputs().isEmpty()) {
            return Optional.of("It was live or merged from shards, so it read no recordings.");
        }
        return report.evaluations().stream()
                        .allMatch(evaluation -> evaluation.result().errored().isEmpty())
                ? Optional.empty()
                : Optional.of("Some items ended in error before making all their calls.");
    }

    private void writeEmpty(RunReport report) {
        String reason = report.problems().get(0);
        new LastRun(
                        LastRun.FORMAT_VERSION,
                        suite,
                        startedAt,
                        report.verdict(),
                        reasons(report),
                        null,
                        null,
                        reason,
                        reason,
                        options.byProgram(),
                        null,
                        null)
                .write(folder);

        Reports.write(report, Benchmarks.files(report.results()), folder, options.module());
    }

    private static List<String> reasons(RunReport report) {
        return report.reasons(gate -> gate.name() + ": " + gate.message()).stream()
                .map(Text::printable)
                .toList();
    }
}
