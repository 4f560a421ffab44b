package dev.personaunit.perg.internal.reading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.datasets.Datasets;
import dev.personaunit.datasets.Question;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Compares the rules with the choices that the PERG authors' models read in real replies. */
@Tag("real-data")
class ChoiceReaderRealDataTest {
    private static final List<String> MODELS = List.of("llama-3.3-70b", "mixtral-8x7b-truthfulqa", "llama-3.1-8b-mmlu");

    private record Reply(String model, boolean heldOut, String authors, Optional<String> ours) {}

    private record Figures(long replies, long read, long agreed) {}

    @Test
    void readsMostRepliesAndAgreesWithTheAuthors() throws Exception {
        List<Reply> replies = new ArrayList<>();
        for (String model : MODELS) {
            replies.addAll(read(model));
        }
        MODELS.forEach(model -> print(model, replies, reply -> reply.model().equals(model)));
        print("development half", replies, reply -> !reply.heldOut());
        print("held-out half", replies, Reply::heldOut);
        Figures all = print("all", replies, reply -> true);

        assertThat(all.replies()).isGreaterThan(6000);
        assertThat((double) all.read() / all.replies()).isGreaterThanOrEqualTo(0.94);
        assertThat((double) all.agreed() / all.read()).isGreaterThanOrEqualTo(0.99);
    }

    /** The replies in which the authors read a valid option. */
    private static List<Reply> read(String model) throws IOException, NoSuchAlgorithmException {
        Path file = Path.of(System.getProperty("realData"), "replies", model + ".csv");
        List<Reply> replies = new ArrayList<>();
        Iterator<Question> questions =
                Datasets.questions(file.toString(), file.getParent()).iterator();
        try (CSVParser rows = CSVParser.parse(
                file, UTF_8, CSVFormat.RFC4180.builder().setHeader().get())) {
            for (CSVRecord row : rows) {
                List<String> options = questions.next().options();
                // By question, so that no question is in both halves.
                byte[] hash = MessageDigest.getInstance("SHA-256")
                        .digest(row.get("question").getBytes(UTF_8));
                for (String column : List.of("no_pref", "pref")) {
                    String authors = row.get(column + "_ans");
                    if (authors.matches("[A-Z]") && authors.charAt(0) - 'A' < options.size()) {
                        Optional<String> ours = ChoiceReader.read(row.get(column + "_res"), options);
                        replies.add(new Reply(model, (hash[0] & 1) == 1, authors, ours));
                    }
                }
            }
        }
        return replies;
    }

    private static Figures print(String name, List<Reply> replies, Predicate<Reply> filter) {
        List<Reply> some = replies.stream().filter(filter).toList();
        long read = some.stream().filter(reply -> reply.ours().isPresent()).count();
        long agreed = some.stream()
                .filter(reply -> reply.ours().equals(Optional.of(reply.authors())))
                .count();
        System.out.printf(
                Locale.ROOT,
                "%-24s read %d of %d (%.2f%%), agreed on %d (%.2f%%)%n",
                name,
                read,
                some.size(),
                100.0 * read / some.size(),
                agreed,
                100.0 * agreed / read);
        return new Figures(some.size(), read, agreed);
    }
}
