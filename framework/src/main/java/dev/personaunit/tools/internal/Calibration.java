package dev.personaunit.tools.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.datasets.DatasetException;
import dev.personaunit.datasets.Datasets;
import dev.personaunit.datasets.LabelledClaim;
import dev.personaunit.gate.Verdict;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Hashes;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.Llm;
import dev.personaunit.metric.internal.Ending;
import dev.personaunit.metric.internal.Findings;
import dev.personaunit.metric.internal.Heading;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.metric.internal.Measure;
import dev.personaunit.metric.internal.Terms;
import dev.personaunit.mirage.internal.ClaimsJudge;
import dev.personaunit.mirage.internal.JudgedClaim;
import dev.personaunit.run.internal.Bench;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.Evaluator;
import dev.personaunit.run.internal.Procedure;
import dev.personaunit.subject.internal.Respondent;
import dev.personaunit.suite.internal.RunOptions;
import dev.personaunit.suite.internal.SuiteDefinition;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Scores a suite's judge against labelled claims.
 *
 * @param claims {@code starter}, {@code classpath:...} or a path from the module's folder
 * @param minKappa a floor for the four-way kappa, if any
 * @param minBinaryKappa a floor for the kappa on over-inferred or not, if any
 */
record Calibration(
        String claims, @Nullable Double minKappa, @Nullable Double minBinaryKappa) {
    /** Inside the suite's folder of recordings, where pruning does not look. */
    private static final String RECORDINGS = "calibrate";

    /**
     * Judges the claims, logs the figures and writes {@code calibration.json}.
     *
     * @throws PersonaUnitException if it cannot start, or its verdict is anything but passed
     */
    void run(SuiteDefinition suite, RunOptions options) {
        Path file = options.outputOf(suite.name()).resolve("calibration.json");
        AtomicFiles.delete(file);
        Map<Measure<Marking>, Double> floors = floors();
        Llm judge = suite.setup().judge();
        if (judge == null) {
            throw new PersonaUnitException(suite.origin().place() + " has no judge to calibrate. Add judge: to it.");
        }
        List<LabelledClaim> labelled = load(options.module());
        Evaluation<Marking> evaluation = evaluation(labelled);
        Terms terms = new Terms(
                suite.maxErrorRate(), 1, suite.outlook().seed(), null, suite.approvedFile(options), false, "");
        Path recordings = suite.recordings().resolve(RECORDINGS);

        CalibrationReport report;
        try (Evaluator evaluator = new Evaluator(suite.setup(), options.mode(), recordings, false, options.log())) {
            Evaluator.Run<Marking> run = evaluator.evaluate(evaluation, item -> true, Ending.FULL, terms, 0);
            Findings<Marking> findings = evaluation.findings(terms, run.items(), run.ending());
            report = new CalibrationReport(
                    suite.name(),
                    judge.name(),
                    findings,
                    floors,
                    decide(findings, floors, labelled),
                    evaluator.judgeUsage());
        }
        report.write(file);
        options.log().accept(report.console(file));
        if (report.decision().verdict() != Verdict.PASSED) {
            throw new PersonaUnitException("Calibration of " + judge.name() + ": "
                    + Names.of(report.decision().verdict()) + ". "
                    + report.decision().reason());
        }
    }

    private Map<Measure<Marking>, Double> floors() {
        Map<Measure<Marking>, Double> floors = new LinkedHashMap<>();
        if (minKappa != null) {
            floors.put(CalibrationScoring.KAPPA, floor("minKappa", minKappa));
        }
        if (minBinaryKappa != null) {
            floors.put(CalibrationScoring.BINARY_KAPPA, floor("minBinaryKappa", minBinaryKappa));
        }
        return floors;
    }

    private static double floor(String property, double value) {
        if (!(value >= 0 && value <= 1)) {
            throw new PersonaUnitException(
                    "personaunit." + property + " is " + value + ". Give a number from 0 to 1, such as 0.7.");
        }
        return value;
    }

    private List<LabelledClaim> load(Path module) {
        try {
            return Datasets.labelledClaims(claims, module);
        } catch (DatasetException e) {
            throw new PersonaUnitException(String.valueOf(e.getMessage()), e);
        }
    }

    private Evaluation<Marking> evaluation(List<LabelledClaim> labelled) {
        // Claims about one persona are not independent, so they share a cluster.
        List<Item> items = labelled.stream()
                .map(claim -> new Item(claim.id(), Hashes.brief(claim.quote()), Hashes.of(claim.facts()), Map.of()))
                .toList();
        Heading heading = new Heading("calibration", "calibration", "mirage", Map.of(), claims);
        return new Evaluation<>(heading, "", items, new CalibrationScoring(), new Judging(labelled), false);
    }

    private CalibrationReport.Decision decide(
            Findings<Marking> findings, Map<Measure<Marking>, Double> floors, List<LabelledClaim> labelled) {
        Optional<String> problem = findings.problem();
        if (problem.isPresent()) {
            return new CalibrationReport.Decision(Verdict.ERROR, problem.get());
        }
        if (!findings.ending().decidesGates()) {
            return new CalibrationReport.Decision(
                    Verdict.INCOMPLETE, findings.ending().reason());
        }
        Optional<String> crossed = crossed(findings, floors);
        if (crossed.isPresent()) {
            return new CalibrationReport.Decision(Verdict.FAILED, crossed.get() + ".");
        }
        return crossed(withErrorsAsMissed(findings, labelled), floors)
                .map(worst -> new CalibrationReport.Decision(
                        Verdict.ERROR,
                        "The floor holds only because "
                                + Text.count(findings.errored().size(), "claim")
                                + " in error were left out. With them, " + worst + ". Run again."))
                .orElse(new CalibrationReport.Decision(
                        Verdict.PASSED, floors.isEmpty() ? "No floor is set." : "Every floor holds."));
    }

    private static Optional<String> crossed(Findings<Marking> findings, Map<Measure<Marking>, Double> floors) {
        for (Map.Entry<Measure<Marking>, Double> floor : floors.entrySet()) {
            double value = findings.measure(floor.getKey()).value();
            if (value < floor.getValue()) {
                return Optional.of(floor.getKey().name() + " is " + Text.decimal(value, 4) + ", under the floor of "
                        + floor.getValue());
            }
        }
        return Optional.empty();
    }

    private Findings<Marking> withErrorsAsMissed(Findings<Marking> findings, List<LabelledClaim> labelled) {
        List<ItemResult<Marking>> items = new ArrayList<>(findings.items());
        for (int i = 0; i < items.size(); i++) {
            if (items.get(i).outcomes().isEmpty()) {
                items.set(i, ItemResult.of(items.get(i).item(), new Marking(labelled.get(i), List.of())));
            }
        }
        return evaluation(labelled).findings(findings.terms(), items, findings.ending());
    }

    /**
     * Sends the prompt that a run sends, with the quote as the whole reply. The judge sees no label and no paraphrase.
     */
    private record Judging(List<LabelledClaim> labelled) implements Procedure<Marking> {
        @Override
        public void check(Respondent subject) {
            // The subject is never called.
        }

        @Override
        public Marking evaluate(int position, Bench bench) {
            LabelledClaim claim = labelled.get(position);
            String request = bench.prompts().get("calibration-request").text();
            List<JudgedClaim> found = bench.askJudge(
                    ClaimsJudge.claims(bench.prompts(), "claims-judge", claim.facts(), request, claim.quote()));
            return new Marking(claim, found.stream().map(JudgedClaim::label).toList());
        }
    }
}
