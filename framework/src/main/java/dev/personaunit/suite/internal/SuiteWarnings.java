package dev.personaunit.suite.internal;

import dev.personaunit.internal.Edition;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.ScriptedLlm;
import dev.personaunit.llm.internal.TypedModel;
import dev.personaunit.llm.internal.call.Usage;
import dev.personaunit.mirage.internal.CheckedAssistant;
import dev.personaunit.report.internal.EvaluationReport;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.JudgeSetup;
import dev.personaunit.run.internal.LoadedFile;
import dev.personaunit.run.internal.SuiteModels;
import dev.personaunit.subject.internal.ProductSubject;
import dev.personaunit.subject.internal.RunnableSubject;
import dev.personaunit.subject.internal.SubjectWrapper;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Warnings about how a suite is set up, which no metric would show. */
final class SuiteWarnings {
    private SuiteWarnings() {}

    static List<String> of(
            SuiteDefinition suite, List<Evaluation<?>> plan, List<EvaluationReport<?>> reports, Usage subjectUsage) {
        List<String> warnings = new ArrayList<>(LoadedFile.warningsOf(plan));
        SuiteModels setup = suite.setup();
        if (setup.subject().asModel() instanceof ScriptedLlm) {
            warnings.add("The subject is a script, so this run tests no model.");
        }
        warnings.addAll(setup.subject().core().warnings());
        List<JudgeSetup> judges = setup.judgesOf(plan);
        if (judges.stream()
                .anyMatch(judge -> isSubject(judge.model(), setup)
                        || subjectUsage.models().contains(judge.model().name()))) {
            warnings.add("The subject is its own judge. Models go easy on their own replies: judge with another.");
        }
        Stream.of(setup.judge(), suite.outlook().claimJudge())
                .filter(judge -> judge != null && !judges.contains(judge))
                .forEach(
                        judge -> warnings.add(
                                "The judge " + judge.model().name()
                                        + " was not used. A judge of claims serves MirageBench alone, and takes the place of any other there."));
        if (judges.stream().anyMatch(judge -> judge.model() instanceof TypedModel)) {
            Stream.of("claims-judge", "memory-judge")
                    .filter(setup.prompts()::isReplaced)
                    .forEach(name -> warnings.add(
                            "Your " + name + ".txt was not used, since the judge of claims takes no prompt."));
        }
        warnings.addAll(new UnusedPrompts(setup, plan).warnings());
        Edition edition = suite.outlook().edition();
        for (RunnableSubject layer = setup.subject();
                layer instanceof SubjectWrapper wrapper;
                layer = wrapper.wrapped()) {
            if (layer instanceof CheckedAssistant checked
                    && !checked.prompts().edition().equals(edition)) {
                warnings.add(
                        "The subject's ClaimChecker has another edition than the suite, so it and the judge may disagree on hedges. Pass "
                                + edition.number() + " to ClaimChecker.around.");
            }
        }
        if (setup.subject().core() instanceof ProductSubject opaque
                && opaque.fingerprint() != null
                && subjectUsage.replayed() > 0) {
            warnings.add("The subject was not run for " + Text.count(subjectUsage.replayed(), "call") + ", which were"
                    + " replayed because its fingerprint is unchanged. A change"
                    + " that the fingerprint misses is untested.");
        }
        warnings.addAll(UnseenEndings.warnings(setup, reports));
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
        warnings.addAll(Oversights.of(suite, plan));
        return warnings;
    }

    private static boolean isSubject(Llm judge, SuiteModels setup) {
        Llm model = setup.subject().asModel();
        return judge.equals(model)
                || (judge.fingerprint().isPresent() && judge.name().equals(model.name()));
    }
}
