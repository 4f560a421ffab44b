package dev.personaunit.suite.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.gate.internal.ThresholdGate;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.report.internal.EvaluationReport;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.SuiteModels;
import dev.personaunit.subject.internal.ProductSubject;
import java.util.List;
import java.util.stream.Stream;

/** Finds thresholds on how replies ended, for a subject that gives only their text. */
final class UnseenEndings {

    private UnseenEndings() {}

    /** Refuses a declared gate. A wrapper around the subject may have a model of its own, whose endings do count. */
    static void check(SuiteModels models, List<Evaluation<?>> plan) {
        if (models.prompts().edition().refusesIdleTests() && models.subject() instanceof ProductSubject) {
            Stream<MetricDefinition<?>> gated = plan.stream()
                    .flatMap(evaluation -> evaluation.gates().stream()
                            .filter(ThresholdGate.class::isInstance)
                            .map(gate -> evaluation.metric(gate.baseName())));
            List<String> faults = faults(models, gated);
            if (!faults.isEmpty()) {
                throw new PersonaUnitException(faults.get(0));
            }
        }
    }

    /** Also finds a test's assertions, which are not known before it runs. */
    static List<String> warnings(SuiteModels models, List<EvaluationReport<?>> reports) {
        return faults(
                models,
                reports.stream()
                        .flatMap(report -> report.limits().stream()
                                .map(limit -> report.result().metric(limit.metric()))));
    }

    private static List<String> faults(SuiteModels models, Stream<MetricDefinition<?>> gated) {
        if (!(models.subject().core() instanceof ProductSubject subject)
                || !models.endpoints().isEmpty()) {
            return List.of();
        }
        return gated.filter(metric -> metric.is(MetricDefinition.Trait.COUNTS_ENDINGS))
                .map(MetricDefinition::name)
                .distinct()
                .map(metric -> "The gate on " + metric + " tests nothing: the subject is " + subject.name()
                        + ", which does not say how a reply ended. Remove the gate, or test the product behind a"
                        + " RecordingEndpoint.")
                .toList();
    }
}
