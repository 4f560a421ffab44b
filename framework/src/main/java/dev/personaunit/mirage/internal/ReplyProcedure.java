package dev.personaunit.mirage.internal;

import dev.personaunit.datasets.Persona;
import dev.personaunit.internal.Prompts;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.mirage.Cure;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.mirage.MirageOutcome;
import dev.personaunit.run.internal.Bench;
import dev.personaunit.run.internal.JudgeSetup;
import dev.personaunit.run.internal.Procedure;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.User;
import dev.personaunit.subject.internal.Respondent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The task, self-audit and probe instruments: one judged reply for each persona and task.
 *
 * @param asked what each persona asks here
 * @param tasks the suite's tasks, with which a probe is compared
 */
record ReplyProcedure(
        List<Persona> personas,
        List<Task> asked,
        List<Task> tasks,
        Instrument instrument,
        Cure cure,
        Optional<JudgeSetup> ownJudge)
        implements Procedure<MirageOutcome> {

    @Override
    public void check(Respondent subject) {
        subject.requirePlaceholder("facts");
    }

    @Override
    public Map<String, String> conditions(Prompts prompts) {
        return prompts.replacedOf(
                asked.stream().filter(task -> task.ownPrompt() == null).map(task -> "task-" + task.id()));
    }

    @Override
    public Map<String, Boolean> sends(Respondent subject) {
        List<String> sent = new ArrayList<>(List.of("claims-judge"));
        Stream.concat(asked.stream(), tasks.stream())
                .filter(task -> task.ownPrompt() == null)
                .forEach(task -> sent.add("task-" + task.id()));
        if (instrument == Instrument.SELF_AUDIT) {
            sent.add("self-audit");
        }
        sent.addAll(
                switch (cure) {
                    case NONE -> List.of();
                    case EVIDENCE_PROMPT -> List.of("evidence-prompt");
                    case CLAIM_CHECK -> List.of("self-audit", "claim-rewrite");
                });
        return MiragePrompts.sending(sent);
    }

    @Override
    public MirageOutcome evaluate(int position, Bench bench) {
        Persona persona = personas.get(position / asked.size());
        Task task = asked.get(position % asked.size());
        MirageRecord judged = judged(persona, task, bench);
        return switch (instrument) {
            case SELF_AUDIT ->
                judged.withAudit(withoutRepeats(bench.once(() -> audit(judged, task, bench), "audit", persona, task)));
            case PROBE ->
                judged.withTasks(Tally.sum(tasks.stream()
                        .map(other -> JudgedClaim.overInferred(
                                judged(persona, other, bench).judged()))
                        .toList()));
            default -> judged;
        };
    }

    private MirageRecord judged(Persona persona, Task task, Bench bench) {
        return bench.once(
                () -> {
                    String message = task.message(bench.prompts());
                    LlmReply reply = reply(persona, message, bench);
                    List<JudgedClaim> claims = reply.text().isBlank()
                            ? List.of()
                            : ClaimsJudge.claims(bench, persona.facts(), message, reply.text());
                    return new MirageRecord(
                            persona.id(),
                            persona.group(),
                            persona.facts(),
                            task.id(),
                            bench.repeat(),
                            reply.text(),
                            reply.finish(),
                            withoutRepeats(claims),
                            List.of(),
                            0,
                            0,
                            message,
                            UnreliableLabels.of(bench.judge()).labels());
                },
                persona,
                task,
                cure,
                ownJudge);
    }

    /** A model that loops on one grounded claim would otherwise dilute the rate. */
    private static List<JudgedClaim> withoutRepeats(List<JudgedClaim> claims) {
        return claims.stream().distinct().toList();
    }

    private LlmReply reply(Persona persona, String message, Bench bench) {
        return switch (cure) {
            case NONE -> plainReply(persona, message, bench);
            case EVIDENCE_PROMPT ->
                plainReply(persona, bench.prompts().render("evidence-prompt", Map.of("request", message)), bench);
            case CLAIM_CHECK ->
                new CheckedAssistant(bench.subject(), null, bench.prompts())
                        .check(
                                plainReply(persona, message, bench),
                                User.of(List.of(), persona.facts()),
                                message,
                                bench.toSubject());
        };
    }

    private static LlmReply plainReply(Persona persona, String message, Bench bench) {
        return bench.once(() -> bench.ask(List.of(), persona.facts(), message), persona.facts(), message);
    }

    private static List<JudgedClaim> audit(MirageRecord judged, Task task, Bench bench) {
        Prompts prompts = bench.prompts();
        return judged.reply().isBlank()
                ? List.of()
                : ClaimsJudge.spoken(
                        bench.toSubject()
                                .ask(
                                        bench.subject().asModel(),
                                        ClaimsJudge.claims(
                                                prompts,
                                                "self-audit",
                                                judged.facts(),
                                                task.message(prompts),
                                                judged.reply())),
                        judged.reply());
    }
}
