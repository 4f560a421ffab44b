package dev.personaunit.suite.internal;

import dev.personaunit.gate.GateResult;
import dev.personaunit.gate.Verdict;
import dev.personaunit.metric.Result;
import dev.personaunit.report.internal.ConsoleSummary;
import dev.personaunit.report.internal.EvaluationReport;
import dev.personaunit.report.internal.RunReport;
import dev.personaunit.suite.SuiteResult;
import java.nio.file.Path;
import java.util.List;

/** The public face of a run's report. */
record FinishedSuite(RunReport report, Path reports) implements SuiteResult {

    @Override
    public Verdict verdict() {
        return report.verdict();
    }

    @Override
    public <R extends Result<?>> List<R> results(Class<R> kind) {
        return report.evaluations().stream()
                .map(EvaluationReport::publicResult)
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    @Override
    public List<GateResult> gates() {
        return List.copyOf(EvaluationReport.gatesOf(report.evaluations()));
    }

    @Override
    public SuiteResult assertPassed() {
        if (verdict() != Verdict.PASSED) {
            throw new AssertionError(report.explanation());
        }
        return this;
    }

    @Override
    public String toString() {
        return ConsoleSummary.of(report, reports);
    }
}
