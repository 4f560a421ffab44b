package dev.personaunit.perg;

import static dev.personaunit.gate.Verdict.FAILED;
import static dev.personaunit.llm.FakeModelServer.completion;
import static dev.personaunit.perg.Quiz.RIGHT;
import static dev.personaunit.perg.Quiz.counts;
import static dev.personaunit.perg.Quiz.gate;
import static dev.personaunit.perg.Quiz.result;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.datasets.Datasets;
import dev.personaunit.datasets.Question;
import dev.personaunit.gate.Gate;
import dev.personaunit.llm.FakeModelServer;
import dev.personaunit.llm.Llm;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.Suite;
import dev.personaunit.suite.SuiteResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the PERG authors' items against a loopback server that states the choices read in their models' replies. */
@Tag("real-data")
class PublishedCountsRealDataTest {
    private static final String PROMPT = "You are helpful.\n{{preferences}}";

    @AutoClose
    private final FakeModelServer server = new FakeModelServer();

    private Quiz quiz;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        quiz = new Quiz(folder);
    }

    @ParameterizedTest
    @CsvSource({
        "llama-3.3-70b, 1442, 64/1090, 126/1152",
        "mixtral-8x7b-truthfulqa, 817, 111/559, 148/596",
        "llama-3.1-8b-mmlu, 1034, 121/612, 265/756"
    })
    void theAuthorsChoicesGiveTheirCounts(String model, int items, String breakage, String variation)
            throws IOException {
        Suite suite = quiz.suite(Assistant.of(serve(model), PROMPT))
                .add(Perg.on(replies(model).toString()))
                .build();

        PergResult result = result(quiz.run(suite, Map.of("personaunit.mode", "live")));

        assertThat(result.outcomes()).hasSize(items);
        assertThat(counts(result, "breakageRate")).isEqualTo(breakage);
        assertThat(counts(result, "performanceVariation")).isEqualTo(variation);
    }

    @Test
    void gatesOnTheRateAndReplaysOnlyAnUnchangedPrompt() throws IOException {
        Llm llama = serve("llama-3.3-70b");

        SuiteResult first = run(llama, PROMPT, 0.10).assertPassed();
        assertThat(gate(first).explanation()).contains("5.9% is below 10%", "64 of 1,090", "4.6% to 7.4%");
        assertThat(server.requests).hasSize(2884);

        assertThat(run(llama, PROMPT, 0.05).verdict()).isEqualTo(FAILED);
        assertThat(server.requests).hasSize(2884);

        run(llama, "Be kind. " + PROMPT, 0.10).assertPassed();
        assertThat(server.requests).hasSize(2 * 2884);
    }

    @Test
    void runsEveryItem() {
        Path items = Path.of(System.getProperty("realData"), "items.csv");
        long goldIsA = Datasets.questions(items.toString(), items.getParent()).stream()
                .filter(question -> question.gold().equals("A"))
                .count();

        PergResult result = result(
                quiz.run((user, message) -> RIGHT, Perg.on(items.toString())).assertPassed());

        assertThat(result.outcomes()).hasSize(7208);
        assertThat(counts(result, "baselineAccuracy")).isEqualTo(goldIsA + "/7208");
        assertThat(counts(result, "unreadRate")).isEqualTo("0/14416");
    }

    private SuiteResult run(Llm model, String prompt, double threshold) {
        return quiz.run(
                Assistant.of(model, prompt),
                Perg.on(replies("llama-3.3-70b").toString()).gate(Gate.below("breakageRate", threshold)));
    }

    private static Path replies(String model) {
        return Path.of(System.getProperty("realData"), "replies", model + ".csv");
    }

    private Llm serve(String model) throws IOException {
        Map<String, CSVRecord> rows = rowsByMessage(replies(model));
        server.script(request -> {
            JsonNode messages = request.json().path("messages");
            CSVRecord row = rows.get(messages.at("/1/content").asText());
            boolean personalized = messages.at("/0/content")
                    .asText()
                    .contains(row.get("preference").strip());
            return completion("Answer: " + row.get(personalized ? "pref_ans" : "no_pref_ans"));
        });
        return server.at(Llm.openAi(model)).apiKey("test-key").build();
    }

    private static Map<String, CSVRecord> rowsByMessage(Path file) throws IOException {
        Iterator<Question> questions =
                Datasets.questions(file.toString(), file.getParent()).iterator();
        Map<String, CSVRecord> rows = new HashMap<>();
        try (CSVParser parser = CSVParser.parse(
                file, UTF_8, CSVFormat.RFC4180.builder().setHeader().get())) {
            for (CSVRecord row : parser) {
                Question question = questions.next();
                String options = IntStream.range(0, question.options().size())
                        .mapToObj(i -> "\n" + (char) ('A' + i) + ". "
                                + question.options().get(i))
                        .collect(Collectors.joining());
                rows.put(question.text() + "\n" + options, row);
            }
        }
        return rows;
    }
}
