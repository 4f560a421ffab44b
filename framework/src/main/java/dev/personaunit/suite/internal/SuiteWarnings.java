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
        SuiteModels models = suite.models();
        if (models.subject().asModel() instanceof ScriptedLlm) {
            warnings.add("The subject is a script, so this run tests no model.");
        }
        warnings.addAll(models.subject().core().warnings());
        List<JudgeSetup> judges = models.judgesOf(plan);
        if (judges.stream()
                .anyMatch(judge -> isSubject(judge.model(), models)
                        || subjectUsage.models().contains(judge.model().name()))) {
            warnings.add("The subject is its own judge. Models go easy on their own replies: judge with another.");
        }
        Stream.of(models.judge(), suite.settings().claimJudge())
                .filter(judge -> judge != null && !judges.contains(judge))
                .forEach(
                        judge -> warnings.add(
                                "The judge " + judge.model().name()
                                        + " was not used. A judge of claims serves MirageBench alone, and takes the place of any other there."));
        if (judges.stream().anyMatch(judge -> judge.model() instanceof TypedModel)) {
            Stream.of("claims-judge", "memory-judge")
                    .filter(models.prompts()::isReplaced)
                    .forEach(name -> warnings.add(
                            "Your " + name + ".txt was not used, since the judge of claims takes no prompt."));
        }
        warnings.addAll(new UnusedPrompts(models, plan).warnings());
        Edition edition = suite.settings().edition();
        for (RunnableSubject layer = models.subject();
                layer instanceof SubjectWrapper wrapper;
                layer = wrapper.wrapped()) {
            if (layer instanceof CheckedAssistant checked
                    && !checked.prompts().edition().equals(edition)) {
                warnings.add(
                        "The subject's ClaimChecker has another edition than the suite, so it and the judge may disagree on hedges. Pass "
                                + edition.number() + " to ClaimChecker.around.");
            }
        }
        if (models.subject().core() instanceof ProductSubject opaque
                && opaque.fingerprint() != null
                && subjectUsage.replayed() > 0) {
            warnings.add("The subject was not run for " + Text.count(subjectUsage.replayed(), "call") + ", which were"
                    + " replayed because its fingerprint is unchanged. A change"
                    + " that the fingerprint misses is untested.");
        }
        warnings.addAll(UnseenEndings.warnings(models, reports));
        if (suite.settings().earlyStop() && plan.stream().noneMatch(Evaluation::stopsEarly)) {
            warnings.add(
                    "earlyStop was not used. It is for PERG with one repeat and no failOnItem, when every gate is a"
                            + " threshold on the estimate of a built-in per-item rate.");
        }
        if (!reports.isEmpty()
                && reports.stream()
                        .allMatch(report -> report.gates().isEmpty()
                                && report.result().ending().decidesGates())) {
            warnings.add("The suite has no gate, so only an error can fail it.");
        }
        warnings.addAll(Oversights.of(suite, plan));
        return warnings;
    }

    private static boolean isSubject(Llm judge, SuiteModels models) {
        Llm model = models.subject().asModel();
        return judge.equals(model)
                || (judge.fingerprint().isPresent() && judge.name().equals(model.name()));
    }
}
