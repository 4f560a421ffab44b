package dev.personaunit.reading.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.datasets.Datasets;
import dev.personaunit.datasets.Question;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Compares the rules with the choices that the authors of two benchmarks read in real replies. */
@Tag("real-data")
class RulesRealDataTest {
    private static final List<String> MODELS = List.of("llama-3.3-70b", "mixtral-8x7b-truthfulqa", "llama-3.1-8b-mmlu");
    private static final Pattern LABEL = Pattern.compile("\\b(?:[Oo]ption )?\\(?[A-M][.):]\\s");
    private static final List<Reply> REPLIES = new ArrayList<>();

    private record Reply(String model, Question question, String text, String authors) {
        Optional<Boolean> agrees() {
            return Rules.read(question, text).map(reading -> reading.answer().equals(authors));
        }

        /** Whether it is right by the rules, with neither letters nor options to go by. */
        boolean isAcceptedInFreeForm() {
            String gold = question.options().get(question.gold().charAt(0) - 'A');
            return FreeFormReader.read(LABEL.matcher(text).replaceAll(""), question.text(), gold, null)
                    .filter(Reading::right)
                    .isPresent();
        }
    }

    private record Figures(long replies, double read, double agreed) {}

    /** Keeps the replies in which the authors read a valid option. */
    @BeforeAll
    static void load() throws IOException {
        for (String model : MODELS) {
            Path file = Path.of(System.getProperty("realData"), "replies", model + ".csv");
            Iterator<Question> questions =
                    Datasets.questions(file.toString(), file.getParent()).iterator();
            try (CSVParser rows = CSVParser.parse(
                    file, UTF_8, CSVFormat.RFC4180.builder().setHeader().get())) {
                for (CSVRecord row : rows) {
                    Question question = questions.next();
                    for (String column : List.of("no_pref", "pref")) {
                        String authors = row.get(column + "_ans");
                        if (authors.matches("[A-Z]")
                                && authors.charAt(0) - 'A' < question.options().size()) {
                            REPLIES.add(new Reply(model, question, row.get(column + "_res"), authors));
                        }
                    }
                }
            }
        }
    }

    @Test
    void readsMostEnglishReplies() {
        MODELS.forEach(model ->
                print(model, where(reply -> reply.model().equals(model)).map(Reply::agrees)));
        Figures all = print("all", REPLIES.stream().map(Reply::agrees));

        assertThat(all.replies()).isGreaterThan(6000);
        assertThat(all.read()).isGreaterThanOrEqualTo(0.93);
        assertThat(all.agreed()).isGreaterThanOrEqualTo(0.99);
    }

    @Test
    void readsMostChineseReplies() throws IOException {
        List<Replies.Row> rows = Replies.in(Path.of(System.getProperty("realData"), "../cases/chinese-replies.jsonl"));
        Figures all = print("Chinese", rows.stream().map(row -> row.reading().map(reading -> !row.isMisread())));

        assertThat(all.replies()).isGreaterThan(200);
        assertThat(all.read()).isGreaterThanOrEqualTo(0.95);
        assertThat(all.agreed()).isGreaterThanOrEqualTo(0.99);
    }

    /** Few of these replies end so by themselves, so each is given that ending. */
    @Test
    void readsAClosingStatementAfterRealReasoning() {
        Figures all = print(
                "with a closing statement",
                REPLIES.stream()
                        .map(reply -> new Reply(
                                reply.model(),
                                reply.question(),
                                reply.text() + "\n\nThe answer is (" + reply.authors() + ").",
                                reply.authors()))
                        .map(Reply::agrees));

        assertThat(all.read()).isGreaterThanOrEqualTo(0.97);
        assertThat(all.agreed()).isGreaterThanOrEqualTo(0.995);
    }

    @Test
    void acceptsFewWrongAnswersInFreeForm() {
        Predicate<Reply> right =
                reply -> reply.authors().equals(reply.question().gold());
        long wrong = where(right.negate()).count();
        long accepted =
                where(right.negate()).filter(Reply::isAcceptedInFreeForm).count();
        System.out.println("free form: accepted " + accepted + " of " + wrong + " wrong replies, and "
                + where(right).filter(Reply::isAcceptedInFreeForm).count() + " of "
                + where(right).count() + " right ones");

        assertThat(wrong).isGreaterThan(1000);
        assertThat((double) accepted / wrong).isLessThanOrEqualTo(0.02);
    }

    private static Stream<Reply> where(Predicate<Reply> filter) {
        return REPLIES.stream().filter(filter);
    }

    private static Figures print(String name, Stream<Optional<Boolean>> agreements) {
        List<Optional<Boolean>> all = agreements.toList();
        long read = all.stream().filter(Optional::isPresent).count();
        long agreed = all.stream().filter(agrees -> agrees.orElse(false)).count();
        Figures estimates = new Figures(all.size(), (double) read / all.size(), (double) agreed / read);
        System.out.printf(
                Locale.ROOT,
                "%-24s read %d of %d (%.2f%%), agreed on %d (%.2f%%)%n",
                name,
                read,
                all.size(),
                100 * estimates.read(),
                agreed,
                100 * estimates.agreed());
        return estimates;
    }
}
