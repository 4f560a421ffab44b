package dev.personaunit.suite.internal;

import dev.personaunit.internal.Text;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.ScriptedLlm;
import dev.personaunit.llm.internal.call.Usage;
import dev.personaunit.report.internal.EvaluationReport;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.Setup;
import dev.personaunit.subject.internal.OpaqueAssistant;
import java.util.ArrayList;
import java.util.List;

/** Warnings about how a suite is set up, which no metric would show. */
final class Cautions {
    private Cautions() {}

    static List<String> of(
            SuiteDefinition suite, List<Evaluation<?>> plan, List<EvaluationReport<?>> reports, Usage subjectUsage) {
        List<String> warnings = new ArrayList<>();
        Setup setup = suite.setup();
        if (setup.subject().asModel() instanceof ScriptedLlm) {
            warnings.add("The subject is a script, so this run tests no model.");
        }
        if (isOwnJudge(setup)) {
            warnings.add("The subject is its own judge. Models go easy on their own replies: judge with another.");
        }
        if (setup.subject().core() instanceof OpaqueAssistant opaque
                && opaque.fingerprint() != null
                && subjectUsage.replayed() > 0) {
            warnings.add("The subject was not run for " + Text.count(subjectUsage.replayed(), "call") + ", which were"
                    + " replayed because its fingerprint is unchanged. A change"
                    + " that the fingerprint misses is untested.");
        }
        if (!setup.endpoints().isEmpty()
                && subjectUsage.sent() + subjectUsage.replayed() == 0
                && reports.stream().anyMatch(report -> !report.findings().ran().isEmpty())) {
            warnings.add("No request reached the RecordingEndpoint, so the product's model calls were neither"
                    + " recorded nor replayed. Point its client at the endpoint's URL.");
        }
        if (suite.outlook().earlyStop() && plan.stream().noneMatch(Evaluation::stopsEarly)) {
            warnings.add(
                    "earlyStop was not used. It is for PERG with one repeat and no failOnItem, when every gate is a"
                            + " threshold on the estimate of a built-in per-item rate.");
        }
        if (!reports.isEmpty()
                && reports.stream()
                        .allMatch(report -> report.gates().isEmpty()
                                && report.findings().ending().decidesGates())) {
            warnings.add("The suite has no gate, so only an error can fail it.");
        }
        return warnings;
    }

    private static boolean isOwnJudge(Setup setup) {
        Llm judge = setup.judge();
        Llm model = setup.subject().asModel();
        return judge != null
                && (judge.equals(model)
                        || (judge.fingerprint().isPresent() && judge.name().equals(model.name())));
    }
}
