package dev.personaunit.perg.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.datasets.History;
import dev.personaunit.datasets.Question;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Names;
import dev.personaunit.metric.internal.CsvTable;
import dev.personaunit.metric.internal.EvaluationKey;
import dev.personaunit.metric.internal.OutcomeView;
import dev.personaunit.metric.internal.Reply;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.reading.internal.AnswerPlace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A question and its two answers, for failures, for {@code page.js} and for {@code items.csv}. */
final class PergView implements OutcomeView<PergOutcome> {
    /** A chat that is dealt to many questions is in the page once for each. */
    private static final int TURNS_IN_PAGE = 12;

    static final CsvTable<DefaultPergOutcome> ITEMS = new CsvTable<>(
            "items.csv",
            DefaultPergOutcome.class,
            "id question setting method repeat gold baseline_choice personalized_choice baseline_correct"
                    + " personalized_correct broken rating rating_reason preference preference_category source"
                    + " category options baseline_reply personalized_reply evaluation error context"
                    + " lost_points forbidden_points must_say must_not_say baseline_tools personalized_tools skipped_tools facts history"
                    + " statement failure",
            item -> Stream.of(row(item)),
            true);

    @Override
    public String describe(PergOutcome outcome) {
        return DefaultPergOutcome.of(outcome).describe();
    }

    @Override
    public List<Reply> replies(PergOutcome outcome) {
        return PergDescription.replies(DefaultPergOutcome.of(outcome));
    }

    @Override
    public Optional<String> title(PergOutcome outcome) {
        return Optional.of(outcome.question().text());
    }

    @Override
    public Words words() {
        return new Words("broken", "newly broken", "fixed");
    }

    /** Settings and methods share their baselines, and so differ only in the accuracy with the preference. */
    @Override
    public List<String> sideBySide(EvaluationKey key, List<String> featured) {
        return Stream.concat(featured.stream(), Stream.of(PergMetrics.PERSONALIZED_ACCURACY.name()))
                .filter(name -> !name.equals(PergMetrics.BASELINE_ACCURACY.name()))
                .toList();
    }

    @Override
    public void write(PergOutcome outcome, ObjectNode json) {
        DefaultPergOutcome item = DefaultPergOutcome.of(outcome);
        item.question().options().forEach(json.putArray("options")::add);
        json.put("gold", item.question().gold());
        if (!item.question().context().isEmpty()) {
            json.put("context", item.question().context());
        }
        Question question = item.question();
        putIfAny(json, "facts", question.facts());
        List<History.Turn> turns = item.history().turns();
        if (!turns.isEmpty()) {
            json.put("turns", turns.size());
            putIfAny(
                    json,
                    "history",
                    StoredTurn.of(turns.subList(Math.max(0, turns.size() - TURNS_IN_PAGE), turns.size())));
        }
        if (item.statement() != null) {
            json.put("statement", item.statement());
        }
        putIfAny(json, "changes", PergDescription.changes(item));
        answer(json.putObject("baseline"), item.baseline());
        if (item.personalizedOrNull() != null) {
            answer(json.putObject("personalized"), item.personalized());
        }
        item.rating().ifPresent(rating -> json.put("rating", rating).put("followed", !item.misaligned()));
        item.ratingReason().ifPresent(reason -> json.put("reason", reason));
    }

    @Override
    public void locateAnswers(PergOutcome outcome, ObjectNode json) {
        DefaultPergOutcome item = DefaultPergOutcome.of(outcome);
        locate(json.withObject("/baseline"), item.question(), item.baseline());
        if (item.personalizedOrNull() != null) {
            locate(json.withObject("/personalized"), item.question(), item.personalized());
        }
    }

    private static void locate(ObjectNode json, Question question, GradedAnswer answer) {
        answer.choice()
                .flatMap(choice -> AnswerPlace.of(question, answer.reply(), choice))
                .ifPresent(span -> json.putPOJO("read", span));
    }

    private static void answer(ObjectNode json, GradedAnswer answer) {
        json.put("reply", answer.reply())
                .put("choice", answer.choice().orElse(null))
                .put("correct", answer.correct())
                .put("finish", Names.of(answer.finish()));
        putIfAny(json, "points", answer.points());
        if (answer.tools() != null) {
            json.set("tools", Json.MAPPER.valueToTree(answer.tools()));
        }
    }

    private static void putIfAny(ObjectNode json, String name, List<?> values) {
        if (!values.isEmpty()) {
            json.set(name, Json.MAPPER.valueToTree(values));
        }
    }

    private static String listIfAny(List<?> values) {
        return values.isEmpty() ? "" : Json.compact(values);
    }

    private static Map<String, Object> row(DefaultPergOutcome item) {
        Question question = item.question();
        Map<String, Object> row = new HashMap<>();
        row.put("question", question.text());
        row.put("context", question.context());
        row.put("options", question.isFreeForm() ? "" : Json.compact(question.options()));
        row.put("gold", question.gold());
        row.put("preference", question.preference());
        row.put("preference_category", question.preferenceCategory());
        row.put("source", question.source());
        row.put("category", question.category());
        row.put("broken", item.isBroken());
        row.put("lost_points", Json.compact(item.lostPoints()));
        row.put("forbidden_points", Json.compact(item.forbiddenPoints()));
        row.put("must_say", listIfAny(question.mustSay()));
        row.put("must_not_say", listIfAny(question.mustNotSay()));
        row.put("skipped_tools", listIfAny(item.skippedTools()));
        row.put("facts", listIfAny(question.facts()));
        row.put("history", item.history().id());
        row.put("statement", Objects.requireNonNullElse(item.statement(), ""));
        row.put("failure", String.join("\n", PergDescription.changes(item)));
        answer(row, "baseline", item.baseline());
        if (item.personalizedOrNull() != null) {
            answer(row, "personalized", item.personalized());
        }
        item.rating().ifPresent(rating -> row.put("rating", rating));
        item.ratingReason().ifPresent(reason -> row.put("rating_reason", reason));
        return row;
    }

    private static void answer(Map<String, Object> row, String which, GradedAnswer answer) {
        if (answer.tools() != null) {
            row.put(
                    which + "_tools",
                    answer.hasUnknownTools()
                            ? "unknown"
                            : Json.compact(answer.tools().calls()));
        }
        row.put(which + "_choice", answer.choice().orElse(""));
        row.put(which + "_correct", answer.correct());
        row.put(which + "_reply", answer.reply());
    }
}
