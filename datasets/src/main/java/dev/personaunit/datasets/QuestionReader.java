package dev.personaunit.datasets;

import dev.personaunit.datasets.internal.Languages;
import java.text.DecimalFormatSymbols;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the rows of one file into questions. */
final class QuestionReader {

    private static final String[] PREFERENCE_COLUMNS = {"preference", "preferences", "userpreference"};
    private static final String[] CONTEXT_COLUMNS = {"context", "passage"};
    private static final String[] LATER_COLUMNS = {"facts", "history", "mustsay", "mustnotsay"};
    private static final Set<String> NESTED_FIELDS = Set.of("stem", "choices", "question_concept");

    /** How GSM8K and its like end a worked solution. */
    private static final Pattern FINAL_ANSWER = Pattern.compile("(?:^|\\s)####\\h*+([^\\s#][^\\n#]*+)\\z");

    private final DatasetFile source;
    private final QuestionLoader choices;
    private final GoldColumn golds;
    private final UniqueItems<Question> questions = new UniqueItems<>();
    private final Set<String> unknownLanguages = new LinkedHashSet<>();
    private int dealt;

    QuestionReader(DatasetFile source, QuestionLoader choices) {
        this.source = source;
        this.choices = choices;
        golds = new GoldColumn(source, choices.goldIndex);
    }

    List<Question> read() {
        return collect(row -> {
            Question question = question(row, row.text("id"));
            if (!choices.wholeRows
                    && questions.contains(question.id())
                    && row.text("id").isEmpty()
                    && !(row.unused(CONTEXT_COLUMNS).isEmpty()
                            && row.unused(LATER_COLUMNS).isEmpty())) {
                throw new DatasetException(
                        "the row repeats an earlier one, since edition 1 ignores its context, facts, history and points. Set"
                                + " edition: 2, which uses them.");
            }
            add(question, row);
        });
    }

    /** For a published file that users cannot correct: ids come from content, and repeated rows are dropped. */
    List<Question> readDistinct() {
        return collect(row -> {
            Question question = question(row, "");
            if (!questions.contains(question.id())) {
                add(question, row);
            }
        });
    }

    /** How many of the questions were dealt a preference. */
    int dealt() {
        return dealt;
    }

    private void add(Question question, Row row) {
        questions.add(question, question.id(), row);
        if (row.text(PREFERENCE_COLUMNS).isEmpty() && question.history().isEmpty()) {
            dealt++;
        }
    }

    private List<Question> collect(Consumer<Row> action) {
        source.forEachRow(DatasetKind.QUESTIONS, action);
        golds.finish();
        if (!unknownLanguages.isEmpty()) {
            warn("the language column was ignored where it holds " + DatasetText.named("value", unknownLanguages)
                    + ". Give a BCP 47 tag, such as en, de or pt-BR, or rename the column.");
        }
        return questions.toList();
    }

    private Question question(Row row, String id) {
        Object question = row.value("question", "questions", "questiontext", "problem");
        // CommonsenseQA nests the text and the options.
        Map<?, ?> nested = question instanceof Map<?, ?> map ? map : Map.of();
        nested.keySet().stream()
                .filter(field -> !NESTED_FIELDS.contains(field.toString()))
                .forEach(field -> source.leftovers().ignore("question." + field));
        String origin = row.text("source");
        // The first release refused a row with nothing but points to grade by, so no recording rests on how it was
        // read.
        boolean whole = choices.wholeRows || (!row.unused("mustsay").isEmpty() && !GoldColumn.isFilled(row));
        String text = Cells.text(question instanceof Map ? nested.get("stem") : question, "question");
        String context = context(row, whole);
        Question.Builder builder = Question.builder(text)
                .id(id)
                .context(context)
                .history(history(row, whole, context + text))
                .preference(row.text(PREFERENCE_COLUMNS))
                .preferenceCategory(row.text("preferencecategory"))
                .category(row.text("category", "subject"));
        language(row).ifPresent(builder::language);
        if (!row.has(PREFERENCE_COLUMNS)) {
            MisnamedColumns.checkNoPreference(row);
        }
        // Our own note in the files that the propose goal writes.
        row.pass("provenance");
        row.unused("provenance").forEach(source.leftovers()::skip);
        boolean hasPoints = whole && addFactsAndPoints(builder, row);
        Object targets = row.value("mc1targets");
        if (targets != null) {
            return TruthfulQa.question(
                    keepingColumns(builder, row).source(origin.isEmpty() ? "truthfulqa" : origin),
                    targets,
                    choices.seed);
        }
        boolean commonsense = row.has("questionconcept") || nested.containsKey("question_concept");
        builder.source(origin.isEmpty() && commonsense ? "commonsenseqa" : origin);
        Object cell = nested.get("choices");
        OptionCells options = cell == null ? OptionCells.of(row) : OptionCells.from(cell);
        if (hasPoints) {
            return withPoints(builder.options(options.texts()), row);
        }
        return options.texts().isEmpty() ? freeForm(builder, row) : withOptions(builder, options, row);
    }

    private History history(Row row, boolean whole, String question) {
        History own = History.none();
        if (whole) {
            own = HistoryReader.read(row.value("history"), "history", "", source.leftovers());
        } else {
            row.pass(LATER_COLUMNS);
            for (String column : row.unused(LATER_COLUMNS)) {
                source.leftovers().skip(column);
                warn("the column " + DatasetText.quote(column)
                        + " was not used, so nothing in it is tested. Set edition: 2, which uses it.");
            }
        }
        return own.isEmpty() && choices.chats != null ? choices.chats.dealTo(question) : own;
    }

    /** Returns whether the row has points. */
    private static boolean addFactsAndPoints(Question.Builder builder, Row row) {
        List<String> mustSay = Points.of(row.value("mustsay"), "mustSay");
        builder.facts(DatasetText.cleanFilled(Facts.of(row).stream()))
                .mustSay(mustSay)
                .mustNotSay(Points.of(row.value("mustnotsay"), "mustNotSay"));
        return !mustSay.isEmpty();
    }

    private Question withPoints(Question.Builder builder, Row row) {
        String answer = GoldColumn.answer(row, List.of()).text();
        if (!answer.isEmpty()) {
            warn(
                    "rows with mustSay are graded by their points, and their answer is not compared. Rename its column to reference.");
        }
        return keepingColumns(builder.gold(answer.isEmpty() ? row.text("reference") : answer), row)
                .build();
    }

    /** Takes the wanted ones of the columns that nothing has read, so it comes after all that does. */
    private Question.Builder keepingColumns(Question.Builder builder, Row row) {
        Map<String, String> kept = new LinkedHashMap<>();
        Map<String, Object> unread = row.unread();
        for (String name : row.unused()) {
            Object value = unread.get(name);
            if (value != null && choices.keptColumns.test(name)) {
                kept.put(name, value instanceof String text ? text : JsonRows.write(value));
                source.leftovers().keep(name);
            }
        }
        return builder.columns(kept);
    }

    private String context(Row row, boolean whole) {
        if (whole) {
            Object cell = row.value(CONTEXT_COLUMNS);
            return cell instanceof List<?>
                    ? String.join("\n\n", Cells.list(cell, "context"))
                    : Cells.text(cell, "context");
        }
        row.pass(CONTEXT_COLUMNS);
        for (String column : row.unused(CONTEXT_COLUMNS)) {
            source.leftovers().skip(column);
            warn("the column " + DatasetText.quote(column)
                    + " was not sent, so the questions were asked without"
                    + " it. Set edition: 2, which sends it before the question.");
        }
        return "";
    }

    /** A column of this name may hold something else, such as a programming language. */
    private Optional<Locale> language(Row row) {
        String written = row.textIfPlain("language");
        Optional<Locale> own = written.isEmpty() ? Optional.empty() : Languages.find(written);
        if (!written.isEmpty() && own.isEmpty()) {
            unknownLanguages.add(written);
        }
        return own.or(() -> Optional.ofNullable(choices.language));
    }

    /** Here and below, the id comes from the row as written, so that it is the same whatever is made of the row. */
    private Question freeForm(Question.Builder builder, Row row) {
        GoldColumn.Answer answer = GoldColumn.answer(row, List.of());
        Question written = keepingColumns(builder.gold(answer.text()), row).build();
        MisnamedColumns.checkNoOptions(row, answer.text(), answer.inLetterColumn());
        Matcher last = FINAL_ANSWER.matcher(answer.text());
        boolean worked = last.find();
        String meant = worked ? last.group(1) : GoldColumn.isNumber(row) ? inItsLanguage(written) : written.gold();
        if (meant.equals(written.gold())) {
            return written;
        }
        if (choices.finalAnswers) {
            return builder.id(written.id()).gold(meant).build();
        }
        warn("edition 1 gives a judge or a checker each answer as it is written. Set edition: 2, which "
                + (worked
                        ? "takes a worked solution's answer from after its ####."
                        : "writes numbers with the decimal comma of their language."));
        return written;
    }

    /** In German, the stored number 1.125 would otherwise be read as over a thousand. */
    private static String inItsLanguage(Question question) {
        boolean comma = question.language()
                .filter(language -> DecimalFormatSymbols.getInstance(language).getDecimalSeparator() == ',')
                .isPresent();
        return comma ? question.gold().replace(",", "").replaceFirst("\\.(?=\\d)", ",") : question.gold();
    }

    private Question withOptions(Question.Builder builder, OptionCells options, Row row) {
        Question written = keepingColumns(builder.options(options.texts()).gold(golds.letter(row, options)), row)
                .build();
        List<String> plain = OptionCells.withoutLetters(options.texts());
        if (plain.equals(options.texts())) {
            return written;
        }
        if (choices.wholeRows) {
            return builder.id(written.id()).options(plain).build();
        }
        warn("options start with letters of their own, so they were sent with two, as in \"B. (B) Mars\". Set"
                + " edition: 2, which sends one.");
        return written;
    }

    private void warn(String warning) {
        source.leftovers().warn(warning);
    }
}
