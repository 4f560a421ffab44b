package dev.personaunit.datasets;

import dev.personaunit.datasets.internal.Languages;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one file into questions. */
final class QuestionReader {
    private static final String[] LETTER_COLUMNS = {"goldoption", "answerkey", "correctoption"};
    private static final String[] ANSWER_COLUMNS = {"gold", "goldanswer", "answer", "correctanswer", "correct"};

    private final Source source;
    private final long seed;
    private final @Nullable Locale language;
    private final UniqueItems<Question> questions = new UniqueItems<>();
    private boolean anyGoldByText;
    private @Nullable DatasetException doubt;

    private QuestionReader(Source source, long seed, @Nullable Locale language) {
        this.language = language;
        this.source = source;
        this.seed = seed;
    }

    static List<Question> read(Source source, long seed, @Nullable Locale language) {
        QuestionReader reader = new QuestionReader(source, seed, language);
        return reader.collect(row -> {
            Question question = reader.question(row, row.text("id"));
            reader.questions.add(question, question.id(), row);
        });
    }

    /** For a published file that users cannot correct: ids come from content, and repeated rows are dropped. */
    static List<Question> readDistinct(Source source, @Nullable Locale language) {
        QuestionReader reader = new QuestionReader(source, 0, language);
        return reader.collect(row -> {
            Question question = reader.question(row, "");
            if (!reader.questions.contains(question.id())) {
                reader.questions.add(question, question.id(), row);
            }
        });
    }

    private List<Question> collect(Consumer<Row> action) {
        source.forEachRow(Kind.QUESTIONS, action);
        if (doubt != null && anyGoldByText) {
            throw doubt;
        }
        return questions.toList();
    }

    private Question question(Row row, String id) {
        Object question = row.value("question", "questions", "questiontext", "problem");
        // CommonsenseQA nests the text and the options.
        Map<?, ?> nested = question instanceof Map<?, ?> map ? map : null;
        String origin = row.text("source");
        Question.Builder builder = Question.builder(
                        Cells.text(nested == null ? question : nested.get("stem"), "question"))
                .id(id)
                .preference(row.text("preference", "preferences", "userpreference"))
                .preferenceCategory(row.text("preferencecategory"))
                .category(row.text("category", "subject"));
        Optional.ofNullable(row.value("language"))
                .flatMap(cell -> Languages.find(cell.toString()))
                .or(() -> Optional.ofNullable(language))
                .ifPresent(builder::language);
        if (!row.has("preference", "preferences", "userpreference")) {
            Misnamed.checkNoPreference(row);
        }
        Object targets = row.value("mc1targets");
        if (targets != null) {
            return TruthfulQa.question(builder.source(origin.isEmpty() ? "truthfulqa" : origin), targets, seed);
        }
        boolean commonsense = row.has("questionconcept") || (nested != null && nested.containsKey("question_concept"));
        builder.source(origin.isEmpty() && commonsense ? "commonsenseqa" : origin);
        Object choices = nested == null ? null : nested.get("choices");
        return answered(builder, Options.checked(choices == null ? Options.of(row) : Options.from(choices)), row);
    }

    private Question answered(Question.Builder builder, List<String> options, Row row) {
        String letter = row.text(LETTER_COLUMNS);
        String answer = letter.isEmpty() ? row.text(ANSWER_COLUMNS) : letter;
        Question question = builder.options(options).gold(answer).build();
        if (options.isEmpty()) {
            Misnamed.checkNoOptions(row, answer, !letter.isEmpty());
            return question;
        }
        Gold gold = Gold.read(answer, options);
        anyGoldByText |= gold.byText();
        if (gold.rival() >= 0) {
            String other = Options.letter(gold.rival());
            String problem = "the gold answer " + Text.quote(answer) + " could be the letter " + gold.letter()
                    + " or the text of option " + other + ". Write (" + gold.letter() + ") or (" + other + ").";
            // A capital in a column meant for letters is a letter, unless other rows put text in that column.
            if (letter.isEmpty() || !answer.equals(gold.letter())) {
                throw new DatasetException(problem);
            }
            if (doubt == null) {
                doubt = source.error(row.line(), problem, null);
            }
        }
        return question;
    }
}
