package dev.personaunit.benchmark;

import dev.personaunit.internal.Folders;
import dev.personaunit.internal.Prompts;
import dev.personaunit.llm.LlmException;
import dev.personaunit.run.internal.Case;
import dev.personaunit.run.internal.Models;
import dev.personaunit.run.internal.OwnCode;
import dev.personaunit.run.internal.Procedure;
import dev.personaunit.subject.internal.RunnableSubject;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs a user's procedure on each item. Only one that heard the subject, in calls that all succeeded, has an outcome. */
record CustomProcedure<I, R>(Definition<I, R> definition, List<Items.Entry<I>> entries)
        implements Procedure<BenchmarkOutcome<I, R>> {

    /** The methods of a Java suite each evaluate their benchmark, and must not each pay for it. */
    private record Work(String benchmark, String item) {}

    @Override
    public void check(RunnableSubject subject) {
        definition.neededOfUsers().forEach(subject::requirePlaceholder);
    }

    @Override
    public Map<String, String> conditions(Prompts prompts) {
        String fingerprint = definition.fingerprint();
        return fingerprint == null
                ? OwnCode.PROCEDURE.conditions(definition.procedure().getClass(), Folders.module())
                : Map.of("fingerprint", fingerprint);
    }

    @Override
    public List<Case<BenchmarkOutcome<I, R>>> cases() {
        return entries.stream()
                .map(entry -> new Case<BenchmarkOutcome<I, R>>(
                        entry.item(),
                        models -> models.once(
                                new Work(definition.name(), entry.item().id()), () -> run(entry, models))))
                .toList();
    }

    private BenchmarkOutcome<I, R> run(Items.Entry<I> entry, Models models) {
        String id = entry.item().id();
        DefaultTrial trial = new DefaultTrial(definition.name(), models);
        R value;
        try {
            R given = definition.procedure().run(entry.value(), trial);
            value = given == null ? null : definition.codec().copy(given);
        } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            trial.end();
            throw error(id, "it threw " + e + placeOf(e));
        }
        trial.end();
        if (trial.isCalling()) {
            throw error(id, "it returned before one of its calls did.");
        }
        if (trial.endings().isEmpty()) {
            throw error(id, "it never asked the subject, so it tested nothing. Call trial.ask, or leave the item out.");
        }
        if (value == null) {
            throw error(id, "it returned null.");
        }
        return new DefaultOutcome<>(
                id, models.repeat(), entry.value(), value, trial.endings(), trial.partsSent(), definition.codec());
    }

    /** An item's error is only text, so this stands in for the stack trace. */
    private static String placeOf(Throwable thrown) {
        return Stream.of(thrown.getStackTrace())
                .filter(frame -> !frame.getClassName().matches("(java|jdk|sun|org\\.(junit|assertj))\\..*")
                        && !frame.getClassName().startsWith(Trial.class.getPackageName() + "."))
                .findFirst()
                .filter(frame -> frame.getLineNumber() > 0)
                .map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
                .orElse("");
    }

    private static LlmException error(String id, String reason) {
        return LlmException.ofCall("The procedure failed on item " + id + ": " + reason);
    }
}
