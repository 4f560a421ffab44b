package dev.personaunit.tools.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.datasets.DatasetException;
import dev.personaunit.gate.Verdict;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Hashes;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.internal.Ending;
import dev.personaunit.metric.internal.EvaluationKey;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.GateContext;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.Evaluator;
import dev.personaunit.run.internal.JudgeSetup;
import dev.personaunit.run.internal.Models;
import dev.personaunit.run.internal.Procedure;
import dev.personaunit.subject.internal.RunnableSubject;
import dev.personaunit.suite.internal.RunOptions;
import dev.personaunit.suite.internal.SuiteDefinition;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Scores a suite's judge of claims against a reference.
 *
 * @param loader loads the reference, given the module's folder
 * @param floors the least that each of these metrics may be
 */
record Calibration(Function<Path, CalibrationReference> loader, Map<String, Double> floors) {
    /** Inside the suite's folder of recordings, where pruning does not look. */
    private static final String RECORDINGS = "calibrate";

    /**
     * Judges the texts, logs the figures and writes {@code calibration.json}.
     *
     * @throws PersonaUnitException if it cannot start, or its verdict is anything but passed
     */
    void run(SuiteDefinition suite, RunOptions options) {
        Path file = options.outputOf(suite.name()).resolve("calibration.json");
        AtomicFiles.delete(file);
        floors.forEach(Calibration::checkFloor);
        JudgeSetup judge = suite.judgeOfClaims()
                .orElseThrow(() -> new PersonaUnitException(
                        suite.origin().place() + " has no judge to calibrate. Add judge: to it."));
        CalibrationReference reference = load(options.module());
        if (reference.judges().contains(judge.identity(suite.setup().prompts()))) {
            throw new PersonaUnitException(
                    reference.name() + " was judged by " + judge.model().name()
                            + " itself, which would agree with its own mistakes. Name a run by another judge.");
        }
        Evaluation<CalibrationOutcome> evaluation = evaluation(reference, judge);
        GateContext terms = new GateContext(
                suite.maxErrorRate(),
                1,
                suite.outlook().seed(),
                null,
                null,
                Map.of(),
                suite.approvedFile(options),
                false,
                "",
                "",
                null);

        Path recordings = suite.recordings().resolve(RECORDINGS);
        CalibrationReport report;
        try (Evaluator evaluator = new Evaluator(suite.setup(), options.mode(), recordings, false, options.log())) {
            Evaluator.Run<CalibrationOutcome> run = evaluator.evaluate(evaluation, item -> true, Ending.FULL, terms, 0);
            EvaluationResult<CalibrationOutcome> findings = evaluation.findings(terms, run.items(), run.ending());
            evaluator.settle(List.of(findings), true);
            EvaluationResult<CalibrationOutcome> atWorst =
                    evaluation.findings(terms, errorsAsMissed(run.items(), reference), run.ending());
            report = new CalibrationReport(
                    suite.name(),
                    judge.model().name(),
                    reference,
                    findings,
                    floors,
                    decide(findings, atWorst, reference),
                    evaluator.judgeUsage());
        }
        report.write(file);
        options.log().accept(report.console(file));
        if (report.decision().verdict() != Verdict.PASSED) {
            throw new PersonaUnitException("Calibration of " + report.judge() + ": "
                    + Names.of(report.decision().verdict()) + ". "
                    + report.decision().reason());
        }
    }

    /** The property that sets a metric's floor, such as {@code minKappa}. */
    static String floorProperty(String metric) {
        return "min" + Character.toUpperCase(metric.charAt(0)) + metric.substring(1);
    }

    private static void checkFloor(String metric, double value) {
        if (!(value >= 0 && value <= 1)) {
            throw new PersonaUnitException(RunOptions.PREFIX + floorProperty(metric) + " is " + value
                    + ". Give a number from 0 to 1, such as 0.7.");
        }
    }

    private CalibrationReference load(Path module) {
        try {
            return loader.apply(module);
        } catch (DatasetException e) {
            throw new PersonaUnitException(String.valueOf(e.getMessage()), e);
        }
    }

    private static Evaluation<CalibrationOutcome> evaluation(CalibrationReference reference, JudgeSetup judge) {
        // Texts about one persona are not independent, so they share a cluster.
        List<Item> items = reference.texts().stream()
                .map(text -> new Item(text.id(), "", Hashes.of(text.facts()), Map.of()))
                .toList();
        EvaluationKey heading = new EvaluationKey("calibration", "calibration", "mirage", Map.of(), reference.name());
        return new Evaluation<>(
                heading,
                "",
                items,
                new CalibrationScoring(reference),
                new Judging(reference, Optional.of(judge)),
                false);
    }

    private CalibrationReport.Decision decide(
            EvaluationResult<CalibrationOutcome> findings,
            EvaluationResult<CalibrationOutcome> atWorst,
            CalibrationReference reference) {
        Optional<String> problem = findings.problem();
        if (problem.isPresent()) {
            return new CalibrationReport.Decision(Verdict.ERROR, problem.get());
        }
        if (!findings.ending().decidesGates()) {
            return new CalibrationReport.Decision(
                    Verdict.INCOMPLETE, findings.ending().reason());
        }
        Optional<String> crossed = crossed(findings);
        if (crossed.isPresent()) {
            return new CalibrationReport.Decision(Verdict.FAILED, crossed.get() + ".");
        }
        return crossed(atWorst)
                .map(worst -> new CalibrationReport.Decision(
                        Verdict.ERROR,
                        "The floor holds only because "
                                + reference.count(findings.errored().size())
                                + " in error were left out. With them, " + worst + ". Run again."))
                .orElse(new CalibrationReport.Decision(
                        Verdict.PASSED, floors.isEmpty() ? "No floor is set." : "Every floor holds."));
    }

    private Optional<String> crossed(EvaluationResult<CalibrationOutcome> findings) {
        for (Map.Entry<String, Double> floor : floors.entrySet()) {
            double value = findings.measure(findings.metric(floor.getKey())).value();
            if (value < floor.getValue()) {
                return Optional.of(
                        floor.getKey() + " is " + Text.decimal(value, 4) + ", under the floor of " + floor.getValue());
            }
        }
        return Optional.empty();
    }

    private static List<ItemResult<CalibrationOutcome>> errorsAsMissed(
            List<ItemResult<CalibrationOutcome>> results, CalibrationReference reference) {
        List<ItemResult<CalibrationOutcome>> items = new ArrayList<>(results);
        for (int i = 0; i < items.size(); i++) {
            if (items.get(i).outcomes().isEmpty()) {
                CalibrationReference.Labelled text = reference.texts().get(i);
                items.set(i, ItemResult.of(items.get(i).item(), CalibrationOutcome.ofError(text.id(), text.claims())));
            }
        }
        return items;
    }

    private record Judging(CalibrationReference reference, Optional<JudgeSetup> ownJudge)
            implements Procedure<CalibrationOutcome> {
        @Override
        public void check(RunnableSubject subject) {
            // The subject is never called.
        }

        @Override
        public CalibrationOutcome evaluate(int position, Models models) {
            return reference.texts().get(position).judging().apply(models);
        }
    }
}
