package dev.personaunit.mirage.internal;

import dev.personaunit.internal.Prompts;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.internal.TypedModel;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.SuiteModels;
import dev.personaunit.subject.internal.RunnableSubject;
import dev.personaunit.subject.internal.SubjectWrapper;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Warns of prompts that do not shape MirageBench as their user may think. */
final class MiragePrompts {
    private static final Pattern OURS = Pattern.compile(
            "task-.*|claims-judge|self-audit|claim-rewrite|evidence-prompt|accum-messages|memory|memory-judge");

    private MiragePrompts() {}

    static List<String> warnings(SuiteModels models, List<Evaluation<?>> plan) {
        Prompts prompts = models.prompts();
        List<String> warnings = new ArrayList<>();
        if (models.judgesOf(plan).stream().anyMatch(judge -> judge.model() instanceof TypedModel)) {
            boolean checkerTakesPrompt = ProvenanceCure.in(plan).anyMatch(ProvenanceCure::takesPrompt);
            (checkerTakesPrompt ? Stream.of("claims-judge") : Stream.of("claims-judge", "memory-judge"))
                    .filter(prompts::isReplaced)
                    .forEach(name -> warnings.add(
                            "Your " + name + ".txt was not used, since the judge of claims takes no prompt."));
        }
        for (RunnableSubject layer = models.subject();
                layer instanceof SubjectWrapper wrapper;
                layer = wrapper.wrapped()) {
            if (layer instanceof CheckedAssistant checked
                    && !checked.prompts().edition().equals(prompts.edition())) {
                warnings.add("The subject's ClaimChecker has another edition than the suite, so it and the judge may"
                        + " disagree on hedges. Pass " + prompts.edition().number() + " to ClaimChecker.around.");
            }
        }
        Set<String> sent = new HashSet<>();
        for (Evaluation<?> evaluation : plan) {
            if (evaluation.procedure() instanceof ReplyProcedure replies) {
                sent.addAll(replies.prompts());
            } else if (evaluation.procedure() instanceof MemoryProcedure memory) {
                sent.addAll(memory.prompts(models.subject()));
            }
        }
        List<String> unsent = prompts.replaced().stream()
                .filter(name -> OURS.matcher(name).matches() && !sent.contains(name))
                .map(name -> name + ".txt")
                .toList();
        if (!sent.isEmpty() && !unsent.isEmpty()) {
            warnings.add("No task, instrument or cure of this suite sends your " + Text.some(unsent) + ".");
        }
        return warnings;
    }
}
