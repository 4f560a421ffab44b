package dev.personaunit.suite.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.gate.internal.AbstractGate;
import dev.personaunit.gate.internal.GateReport;
import dev.personaunit.gate.internal.ThresholdGate;
import dev.personaunit.report.internal.EvaluationReport;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.SuiteModels;
import dev.personaunit.subject.internal.ProductSubject;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds thresholds on how replies ended, for a subject that gives only their text. */
final class UnseenEndings {
    private static final Set<String> METRICS = Set.of("cutOffRate", "refusalRate");

    private UnseenEndings() {}

    /** Refuses a declared gate. A wrapper around the subject may have a model of its own, whose endings do count. */
    static void check(SuiteModels setup, List<Evaluation<?>> plan) {
        if (setup.prompts().edition().refusesIdleTests() && setup.subject() instanceof ProductSubject) {
            Stream<String> gated = plan.stream()
                    .flatMap(evaluation -> evaluation.gates().stream())
                    .filter(ThresholdGate.class::isInstance)
                    .map(AbstractGate::baseName);
            List<String> faults = faults(setup, gated);
            if (!faults.isEmpty()) {
                throw new PersonaUnitException(faults.get(0));
            }
        }
    }

    /** Also finds a test's assertions, which are not known before it runs. */
    static List<String> warnings(SuiteModels setup, List<EvaluationReport<?>> reports) {
        return faults(
                setup,
                reports.stream()
                        .flatMap(report -> report.gates().stream())
                        .flatMap(gate -> Stream.ofNullable(gate.limit()))
                        .map(GateReport.Limit::metric));
    }

    private static List<String> faults(SuiteModels setup, Stream<String> gated) {
        if (!(setup.subject().core() instanceof ProductSubject subject)
                || !setup.endpoints().isEmpty()) {
            return List.of();
        }
        return gated.filter(METRICS::contains)
                .distinct()
                .map(metric -> "The gate on " + metric + " tests nothing: the subject is " + subject.name()
                        + ", which does not say how a reply ended. Remove the gate, or test the product behind a"
                        + " RecordingEndpoint.")
                .toList();
    }
}
