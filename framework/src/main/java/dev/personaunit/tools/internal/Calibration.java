package dev.personaunit.tools.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.datasets.DatasetException;
import dev.personaunit.gate.Verdict;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Hashes;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.internal.Ending;
import dev.personaunit.metric.internal.Findings;
import dev.personaunit.metric.internal.Heading;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.metric.internal.Terms;
import dev.personaunit.run.internal.Bench;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.Evaluator;
import dev.personaunit.run.internal.JudgeSetup;
import dev.personaunit.run.internal.Procedure;
import dev.personaunit.subject.internal.Respondent;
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
record Calibration(Function<Path, Reference> loader, Map<String, Double> floors) {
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
        Reference reference = load(options.module());
        if (reference.judges().contains(judge.identity(suite.setup().prompts()))) {
            throw new PersonaUnitException(
                    reference.name() + " was judged by " + judge.model().name()
                            + " itself, which would agree with its own mistakes. Name a run by another judge.");
        }
        Evaluation<Judgement> evaluation = evaluation(reference, judge);
        Terms terms = new Terms(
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
            Evaluator.Run<Judgement> run = evaluator.evaluate(evaluation, item -> true, Ending.FULL, terms, 0);
            Findings<Judgement> findings = evaluation.findings(terms, run.items(), run.ending());
            evaluator.settle(List.of(findings), true);
            Findings<Judgement> atWorst =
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

    private Reference load(Path module) {
        try {
            return loader.apply(module);
        } catch (DatasetException e) {
            throw new PersonaUnitException(String.valueOf(e.getMessage()), e);
        }
    }

    private static Evaluation<Judgement> evaluation(Reference reference, JudgeSetup judge) {
        // Texts about one persona are not independent, so they share a cluster.
        List<Item> items = reference.texts().stream()
                .map(text -> new Item(text.id(), "", Hashes.of(text.facts()), Map.of()))
                .toList();
        Heading heading = new Heading("calibration", "calibration", "mirage", Map.of(), reference.name());
        return new Evaluation<>(
                heading,
                "",
                items,
                new CalibrationScoring(reference),
                new Judging(reference, Optional.of(judge)),
                false);
    }

    private CalibrationReport.Decision decide(
            Findings<Judgement> findings, Findings<Judgement> atWorst, Reference reference) {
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

    private Optional<String> crossed(Findings<Judgement> findings) {
        for (Map.Entry<String, Double> floor : floors.entrySet()) {
            double value = findings.measure(findings.metric(floor.getKey())).value();
            if (value < floor.getValue()) {
                return Optional.of(
                        floor.getKey() + " is " + Text.decimal(value, 4) + ", under the floor of " + floor.getValue());
            }
        }
        return Optional.empty();
    }

    private static List<ItemResult<Judgement>> errorsAsMissed(
            List<ItemResult<Judgement>> results, Reference reference) {
        List<ItemResult<Judgement>> items = new ArrayList<>(results);
        for (int i = 0; i < items.size(); i++) {
            if (items.get(i).outcomes().isEmpty()) {
                Reference.Labelled text = reference.texts().get(i);
                items.set(i, ItemResult.of(items.get(i).item(), Judgement.ofError(text.id(), text.claims())));
            }
        }
        return items;
    }

    private record Judging(Reference reference, Optional<JudgeSetup> ownJudge) implements Procedure<Judgement> {
        @Override
        public void check(Respondent subject) {
            // The subject is never called.
        }

        @Override
        public Judgement evaluate(int position, Bench bench) {
            return reference.texts().get(position).judging().apply(bench);
        }
    }
}
