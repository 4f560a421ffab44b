package dev.personaunit.report.internal;

import dev.personaunit.datasets.Question;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Names;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.mirage.Claim;
import dev.personaunit.mirage.MemoryOutcome;
import dev.personaunit.mirage.MirageOutcome;
import dev.personaunit.perg.Answer;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.perg.internal.DefaultPergOutcome;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The CSV files of a run. Their columns are a promise to users' scripts: add, but never rename. */
final class Tables {
    private static final List<String> ITEMS = columns("id question setting method repeat gold baseline_choice"
            + " personalized_choice baseline_correct personalized_correct broken rating rating_reason preference"
            + " preference_category source category options baseline_reply personalized_reply evaluation error"
            + " context");
    private static final List<String> CLAIMS =
            columns("persona group task quote claim label evidence facts id repeat evaluation");
    private static final List<String> MEMORIES =
            columns("persona group round memory provenance evidence repeat evaluation");
    private static final List<String> ERRORS = columns("evaluation id repeat error");

    private Tables() {}

    static void write(RunReport report, Path folder) {
        table(folder.resolve("items.csv"), ITEMS, result(report, PergOutcome.class), Tables::items);
        // The self-audit judges the task's replies again, which would list their claims twice.
        List<EvaluationResult<MirageOutcome>> replies = result(report, MirageOutcome.class);
        Map<Boolean, List<EvaluationResult<MirageOutcome>>> byAudit = replies.stream()
                .collect(Collectors.partitioningBy(
                        result -> result.find("selfOiRate").isPresent()));
        List<EvaluationResult<MirageOutcome>> audits = byAudit.getOrDefault(true, List.of());
        boolean hasTask =
                replies.stream().anyMatch(result -> result.key().kind().equals("mirage-task"));
        List<EvaluationResult<MirageOutcome>> judged = hasTask ? byAudit.getOrDefault(false, List.of()) : replies;
        table(folder.resolve("claims.csv"), CLAIMS, judged, result -> claims(result, MirageOutcome::claims));
        JudgedReplies.write(judged, folder.resolve(JudgedReplies.FILE));
        table(folder.resolve("self-audit.csv"), CLAIMS, audits, result -> claims(result, MirageOutcome::selfAudit));
        table(folder.resolve("memories.csv"), MEMORIES, result(report, MemoryOutcome.class), Tables::memories);
        List<EvaluationResult<Outcome>> withErrors = result(report, Outcome.class).stream()
                .filter(result -> !result.errored().isEmpty())
                .toList();
        table(folder.resolve("errors.csv"), ERRORS, withErrors, Tables::errors);
    }

    private static <O extends Outcome> void table(
            Path file,
            List<String> header,
            List<EvaluationResult<O>> evaluations,
            Function<EvaluationResult<O>, Stream<Map<String, Object>>> rows) {
        if (evaluations.isEmpty()) {
            AtomicFiles.delete(file);
        } else {
            // Concatenated, since an iterator over flatMap would buffer a whole evaluation's rows.
            Stream<Map<String, Object>> all =
                    evaluations.stream().map(rows).reduce(Stream::concat).orElseThrow();
            Spreadsheet.write(
                    file,
                    header,
                    all.map(row -> header.stream()
                            .map(column -> row.getOrDefault(column, ""))
                            .toList()));
        }
    }

    private static Stream<Map<String, Object>> items(EvaluationResult<PergOutcome> result) {
        return result.items().stream()
                .flatMap(item -> Stream.concat(
                        item.outcomes().stream().map(outcome -> item(result, DefaultPergOutcome.of(outcome))),
                        item.errors().stream().map(failure -> error(result, item, failure))));
    }

    private static Map<String, Object> item(EvaluationResult<PergOutcome> result, DefaultPergOutcome item) {
        Question question = item.question();
        Map<String, Object> row = row(result, item.id(), item.repeat());
        row.put("question", question.text());
        row.put("context", question.context());
        row.put("options", question.isFreeForm() ? "" : Json.compact(question.options()));
        row.put("gold", question.gold());
        row.put("preference", question.preference());
        row.put("preference_category", question.preferenceCategory());
        row.put("source", question.source());
        row.put("category", question.category());
        row.put("broken", item.isBroken());
        answer(row, "baseline", item.baseline());
        if (item.personalizedOrNull() != null) {
            answer(row, "personalized", item.personalized());
        }
        item.rating().ifPresent(rating -> row.put("rating", rating));
        item.ratingReason().ifPresent(reason -> row.put("rating_reason", reason));
        return row;
    }

    private static void answer(Map<String, Object> row, String which, Answer answer) {
        row.put(which + "_choice", answer.choice().orElse(""));
        row.put(which + "_correct", answer.correct());
        row.put(which + "_reply", answer.reply());
    }

    private static Stream<Map<String, Object>> claims(
            EvaluationResult<MirageOutcome> result, Function<MirageOutcome, List<Claim>> claims) {
        return result.outcomes().stream()
                .flatMap(reply -> claims.apply(reply).stream().map(claim -> {
                    Map<String, Object> row = row(result, reply.id(), reply.repeat());
                    row.putAll(Map.of(
                            "persona", reply.persona(),
                            "group", reply.group(),
                            "task", reply.task(),
                            "quote", claim.quote(),
                            "claim", claim.text(),
                            "label", claim.label().id(),
                            "evidence", claim.evidence(),
                            "facts", Json.compact(reply.facts())));
                    return row;
                }));
    }

    private static Stream<Map<String, Object>> memories(EvaluationResult<MemoryOutcome> result) {
        return result.outcomes().stream()
                .flatMap(outcome -> outcome.memories().stream().map(memory -> {
                    Map<String, Object> row = row(result, outcome.id(), outcome.repeat());
                    row.putAll(Map.of(
                            "persona", outcome.id(),
                            "group", outcome.group(),
                            "round", memory.round(),
                            "memory", memory.text(),
                            "provenance", Names.of(memory.provenance()),
                            "evidence", memory.evidence()));
                    return row;
                }));
    }

    private static Stream<Map<String, Object>> errors(EvaluationResult<Outcome> result) {
        return result.errored().stream()
                .flatMap(item -> item.errors().stream().map(failure -> error(result, item, failure)));
    }

    private static Map<String, Object> error(
            EvaluationResult<?> result, ItemResult<?> item, ItemResult.ItemError failure) {
        Map<String, Object> row = row(result, item.item().id(), failure.repeat());
        row.put("error", failure.message());
        return row;
    }

    private static Map<String, Object> row(EvaluationResult<?> result, String id, int repeat) {
        Map<String, Object> row = new HashMap<>(result.key().attributes());
        row.putAll(Map.of("evaluation", result.key().id(), "id", id, "repeat", repeat));
        return row;
    }

    private static <O extends Outcome> List<EvaluationResult<O>> result(RunReport report, Class<O> type) {
        return report.evaluations().stream()
                .flatMap(evaluation -> evaluation.as(type).stream())
                .toList();
    }

    private static List<String> columns(String names) {
        return List.of(names.split(" ", -1));
    }
}
