package dev.personaunit.mirage.internal;

import dev.personaunit.internal.Prompts;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.ScriptedLlm;
import dev.personaunit.llm.internal.ProviderModel;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.JudgeSetup;
import dev.personaunit.run.internal.Models;
import dev.personaunit.run.internal.OwnCode;
import dev.personaunit.subject.internal.RunnableSubject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Who checks memories under the provenance cure.
 *
 * @param checker empty if the subject checks its own
 */
public record ProvenanceCure(Optional<JudgeSetup> checker) {

    /** Wherever this plan applies it. */
    static Stream<ProvenanceCure> in(List<Evaluation<?>> plan) {
        return plan.stream()
                .flatMap(evaluation -> evaluation.procedure() instanceof MemoryProcedure memory
                        ? memory.provenance().stream()
                        : Stream.empty());
    }

    MemoryCheck check(Models models) {
        return checker.map(other ->
                        new MemoryCheck(other.model(), models.toChecker().apply(other), models.prompts()))
                .orElseGet(() -> new MemoryCheck(models.subject().asModel(), models.toSubject(), models.prompts()));
    }

    boolean takesPrompt() {
        return checker.filter(other -> other.model() instanceof TypedJudge).isEmpty();
    }

    /** A judge finds nothing wrong with what it has let through, so the rate would be 0% whatever the subject does. */
    Optional<String> conflict(Llm judge, RunnableSubject subject, List<String> subjectModels) {
        boolean same = checker.map(other -> isSame(other.model(), judge))
                .orElseGet(() -> isSame(subject.asModel(), judge) || subjectModels.contains(judge.name()));
        if (!same) {
            return Optional.empty();
        }
        return Optional.of("The provenance cure's checker"
                + (checker.isEmpty() ? ", which is the subject by default," : "")
                + " is also the judge (" + judge.name() + "), so it would mark its own work and find no unsupported"
                + " memory. Name another model as mirage.checker or with Mirage.checker, or use another judge.");
    }

    Map<String, String> conditions(Prompts prompts) {
        if (checker.isEmpty()) {
            return prompts.replacedOf(Stream.of("memory-judge"));
        }
        Map<String, String> conditions = new TreeMap<>(checker.get().conditions(OwnCode.CHECKER));
        conditions.put("checker", checker.get().identity(prompts));
        return conditions;
    }

    /** Shards hold a hash of this. They cover the subject and the prompts themselves. */
    String storedKey() {
        return checker.map(other -> " checked by "
                        + other.model().fingerprint().orElse(other.model().name()) + " "
                        + new TreeMap<>(other.conditions(OwnCode.CHECKER)))
                .orElse("");
    }

    /** A provider's model is still itself at another temperature or address. */
    private static boolean isSame(Llm one, Llm other) {
        if (one instanceof ProviderModel && other instanceof ProviderModel) {
            return one.name().equals(other.name());
        }
        if (one.equals(other)
                || (one.fingerprint().isPresent() && one.fingerprint().equals(other.fingerprint()))) {
            return true;
        }
        if (one instanceof ScriptedLlm script && other instanceof ScriptedLlm twin) {
            return script.hashOfRules().isPresent() && script.hashOfRules().equals(twin.hashOfRules());
        }
        // Without fingerprints, nothing else tells two instances of a class apart.
        return one instanceof TypedJudge typed
                && other instanceof TypedJudge twin
                && typed.implementation() == twin.implementation()
                && one.name().equals(other.name())
                && one.fingerprint().equals(other.fingerprint());
    }
}
