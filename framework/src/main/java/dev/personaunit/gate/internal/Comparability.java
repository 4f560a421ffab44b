package dev.personaunit.gate.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.internal.key.KeyText;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.Ending;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.GateContext;
import dev.personaunit.metric.internal.MetricDefinition;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** What a run and its approved run must have in common for a comparison to mean anything. */
final class Comparability {
    private static final long LEAST_PERCENT = 80;

    private Comparability() {}

    /** Pairs the findings with their approved run, or throws with the remedy. */
    static <O extends Outcome> Pairing<O> pair(EvaluationResult<O> findings, List<MetricDefinition<O>> metrics) {
        GateContext terms = findings.terms();
        Path file = terms.approvedFile();
        if (findings.ending().kind() != Ending.Kind.FULL) {
            throw new PersonaUnitException("noRegression needs a full run. Turn earlyStop off.");
        }
        ApprovedRun.Entry approved = ApprovedRun.read(file)
                .flatMap(run -> run.entry(findings.heading()))
                .orElseThrow(() -> new PersonaUnitException("There is no approved run of "
                        + findings.heading().id() + " in " + file + ". If this run is good, " + approve(terms)));
        if (!approved.hasJudgeOf(terms)) {
            throw stale(
                    terms,
                    "another judge (" + KeyText.shown(Objects.requireNonNullElse(approved.judge(), "none")) + "; now "
                            + Objects.requireNonNullElse(terms.judge(), "none") + ")");
        }
        List<String> changed = approved.changedIn(terms);
        if (!changed.isEmpty()) {
            throw stale(terms, "other conditions (" + String.join(", ", changed) + ")");
        }
        if (approved.repeats() != terms.repeats()) {
            throw stale(terms, Text.count(approved.repeats(), "repeat") + ", not " + terms.repeats());
        }
        for (MetricDefinition<O> metric : metrics) {
            if (!approved.metrics().containsKey(metric.name())) {
                throw stale(terms, "no metric " + metric.name());
            }
        }
        // The approved run does not say which of its items were in a slice, so the whole evaluation answers for it.
        Pairing<O> whole = Pairing.of(Objects.requireNonNullElse(findings.whole(), findings), approved);
        requireShare(whole, whole.findings().items().size(), "this run's", terms);
        requireShare(whole, approved.items().size(), "its", terms);
        Pairing<O> pairing = findings.whole() == null ? whole : Pairing.of(findings, approved);
        requireShare(pairing, findings.items().size(), "this slice's", terms);
        return pairing;
    }

    private static void requireShare(Pairing<?> pairing, int items, String whose, GateContext terms) {
        int pairs = pairing.pairs().size();
        if (100L * pairs < LEAST_PERCENT * items) {
            throw stale(
                    terms,
                    "other items, from " + pairing.approved().dataset() + ": " + pairs + " pair up, of " + whose + " "
                            + items + ", and " + LEAST_PERCENT + "% of each run must");
        }
    }

    private static PersonaUnitException stale(GateContext terms, String difference) {
        return new PersonaUnitException("The approved run in " + terms.approvedFile() + " has " + difference
                + ". Undo that change, or make it alone, apart from any prompt change; then " + approve(terms));
    }

    /** Ends a message, so that the command can be copied whole. */
    static String approve(GateContext terms) {
        return "approve it and commit the file: " + terms.approve();
    }
}
