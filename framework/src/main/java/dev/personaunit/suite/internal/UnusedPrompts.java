package dev.personaunit.suite.internal;

import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.SuiteModels;
import dev.personaunit.subject.internal.ModelAssistant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Names the user's prompts for the subject and for PERG that nothing could send. {@link Oversights} has the rest. */
record UnusedPrompts(SuiteModels models, List<Evaluation<?>> plan) {

    List<String> warnings() {
        return models.prompts().replaced().stream()
                .flatMap(name ->
                        lack(name).map(need -> "Your " + name + ".txt was not used: it needs " + need + ".").stream())
                .toList();
    }

    /** What the suite lacks for this prompt to be sent. */
    private Optional<String> lack(String name) {
        return switch (name) {
            case "subject", "subject-preferences", "subject-facts" ->
                unless(
                        models.subject() instanceof ModelAssistant model && model.own() == null,
                        "a subject that is a bare model, with no prompt of its own");
            case "answer-line", "answer-line-free-form" ->
                unless(
                        plan.stream()
                                .anyMatch(one -> one.procedure()
                                        .conditions(models.prompts())
                                        .containsKey("answerLine")),
                        "answerLine");
            case "preference-judge", "choice-judge", "equivalence-judge" ->
                unless(models.judge() != null && methods().findAny().isPresent(), "PERG with a judge");
            case "chain-of-thought", "in-context", "pref-aligner" -> needsMethod(name);
            case "self-critique", "self-rewrite" -> needsMethod("self-critic");
            default -> Optional.empty();
        };
    }

    private Optional<String> needsMethod(String method) {
        return unless(methods().anyMatch(method::equals), "the method " + method);
    }

    /** Only PERG's evaluations have one. */
    private Stream<String> methods() {
        return plan.stream()
                .flatMap(evaluation ->
                        Stream.ofNullable(evaluation.key().attributes().get("method")));
    }

    private static Optional<String> unless(boolean met, String need) {
        return met ? Optional.empty() : Optional.of(need);
    }
}
