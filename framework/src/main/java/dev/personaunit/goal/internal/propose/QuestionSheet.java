package dev.personaunit.goal.internal.propose;

import dev.personaunit.datasets.History;
import dev.personaunit.datasets.Question;
import dev.personaunit.goal.internal.ReviewSheet;
import dev.personaunit.internal.Json;
import dev.personaunit.perg.internal.StoredTurn;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Questions as a CSV file that loads again with nothing lost. */
final class QuestionSheet {
    private static final List<String> COLUMNS = List.of(
            "id context question options gold_option answer reference mustSay mustNotSay facts history language preference source category provenance"
                    .split(" ", -1));

    private QuestionSheet() {}

    /** A question's cells, for the caller to change. A column that no row has is left out. */
    static Map<String, String> row(Question question) {
        Map<String, String> row = new HashMap<>(question.columns());
        row.putAll(Map.of(
                "id",
                question.id(),
                "question",
                question.text(),
                "preference",
                question.preference(),
                "source",
                question.source(),
                "category",
                question.category()));
        row.put(
                !question.mustSay().isEmpty() ? "reference" : question.isFreeForm() ? "answer" : "gold_option",
                question.gold());
        if (!question.context().isEmpty()) {
            row.put("context", question.context());
        }
        question.language().map(Locale::toLanguageTag).ifPresent(tag -> row.put("language", tag));
        putList(row, "options", question.options());
        putList(row, "mustSay", question.mustSay());
        putList(row, "mustNotSay", question.mustNotSay());
        putList(row, "facts", question.facts());
        History history = question.history();
        // A chat that was dealt has an id, and stays in its own file.
        putList(row, "history", history.id().isEmpty() ? StoredTurn.of(history.turns()) : List.of());
        return row;
    }

    static void putList(Map<String, String> row, String column, List<?> values) {
        if (!values.isEmpty()) {
            row.put(column, Json.compact(values));
        }
    }

    static void create(Path file, List<Question> questions, List<Map<String, String>> rows) {
        Set<String> columns = new LinkedHashSet<>(COLUMNS);
        questions.forEach(question -> columns.addAll(question.columns().keySet()));
        List<String> header = new ArrayList<>(columns);
        header.removeIf(column -> rows.stream().noneMatch(row -> row.containsKey(column)));
        ReviewSheet.create(
                file,
                header,
                rows.stream()
                        .map(row -> header.stream()
                                .map(column -> row.getOrDefault(column, ""))
                                .toList()));
    }
}
