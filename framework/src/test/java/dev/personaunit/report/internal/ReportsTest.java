package dev.personaunit.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.gate.Gate;
import dev.personaunit.gate.Verdict;
import dev.personaunit.internal.Json;
import dev.personaunit.metric.internal.Estimate;
import dev.personaunit.suite.SuiteBuilder;
import dev.personaunit.suite.internal.Benchmarks;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportsTest {

    private Runs runs;

    @BeforeEach
    void makeRuns(@TempDir Path folder) {
        runs = new Runs(folder);
    }

    @ParameterizedTest
    @CsvSource({"INCOMPLETE, incomplete", "ERROR, error"})
    void anEmptyReportReplacesEveryFileOfAPass(Verdict verdict, String word) throws IOException {
        runs.run(runs.suite(Runs.breaking(n -> false)).add(runs.questions(4).gate(Gate.below("breakageRate", 0.5))));

        Reports.write(
                RunReport.empty("support", verdict, "No luck."),
                Benchmarks.files(List.of()),
                runs.output(),
                runs.output());

        for (String file : List.of("summary.json", "summary.md", "report.html")) {
            assertThat(runs.read(file)).contains(word, "No luck.").doesNotContain("perg-relevant");
        }
        assertThat(runs.read("report.html")).contains("<title>support: " + word + "</title>");
        assertThat(runs.output().resolve("items.csv")).doesNotExist();
    }

    @Test
    void theSameRunGivesTheSameBytes() throws IOException {
        SuiteBuilder suite =
                runs.suite(Runs.breaking(n -> n < 3)).add(runs.questions(20).gate(Gate.below("breakageRate", 0.1)));
        runs.run(suite);
        String first = runs.read("report.html") + runs.read("summary.md");

        runs.run(suite);

        assertThat(runs.read("report.html") + runs.read("summary.md"))
                .isEqualTo(first)
                .doesNotContain(runs.output().toString());
    }

    @ParameterizedTest
    @CsvSource({"formatVersion, <<<<<<<", "(?s)\"items.*, ''", "0/1, 7/1", "1/1, x"})
    void aDamagedApprovedRunIsNamedAndStopsNothing(String pattern, String replacement) throws IOException {
        SuiteBuilder suite =
                runs.suite(Runs.breaking(n -> false)).add(runs.questions(4).gate(Gate.below("breakageRate", 0.5)));
        runs.approve(suite);
        Files.writeString(
                runs.approvedFile(), Files.readString(runs.approvedFile()).replaceAll(pattern, replacement));

        assertThat(runs.run(suite).verdict()).isEqualTo(Verdict.PASSED);
        assertThat(runs.read("report.html")).contains("The approved run cannot be read.");
        assertThat(runs.read("summary.md")).contains("The approved run cannot be read.");
    }

    @Test
    void aRunWithOtherRepeatsIsNotCompared() {
        runs.approve(runs.suite(Runs.breaking(n -> n < 2)).add(runs.questions(4)));

        SinceApproved since = SinceApproved.of(runs.run(
                        runs.suite(Runs.breaking(n -> n < 2)).repeats(2).add(runs.questions(4))))
                .get(0);

        assertThat(since.shifts()).isEmpty();
        assertThat(since.obstacle()).contains("repeats");
    }

    @Test
    void aGateOnASliceIsComparedWithThatSliceOfTheApprovedRun() {
        runs.approve(runs.suite(Runs.breaking(n -> n == 0 || n % 2 == 1)).add(runs.questions(10)));

        RunReport report = runs.run(runs.suite(Runs.breaking(n -> false))
                .add(runs.questions(10).gate(Gate.below("breakageRate", 0.5).slice("category", "even"))));

        assertThat(SinceApproved.of(report).get(0).atLimits().values())
                .extracting(Estimate::value)
                .containsExactly(0.2);
    }

    @Test
    void aLargeRunKeepsOnlyTheRepliesOfFailingItemsUpToItsShare() throws IOException {
        RunReport report = runs.run(runs.suite(Runs.breaking(n -> n >= 5)).add(runs.questions(10)));
        StringWriter out = new StringWriter();

        try (JsonGenerator json = Json.MAPPER.createGenerator(out)) {
            json.writeStartObject();
            new PageItems<>(
                            report.evaluations().get(0),
                            SinceApproved.of(report).get(0))
                    .write(json, 0.3);
            json.writeEndObject();
        }

        JsonNode items = Json.MAPPER.readTree(out.toString()).get("items");
        assertThat(items).hasSize(10);
        assertThat(items)
                .filteredOn(item -> item.has("outcomes"))
                .extracting(item -> item.get("id").asText())
                .containsExactly("q5", "q6", "q7");
    }

    @Test
    void aLargeEvaluationLocatesOnlyTheAnswersOfItemsThatNeedReading() throws IOException {
        runs.run(runs.suite(Runs.breaking(n -> n == 7)).add(runs.questions(301)));

        assertThat(Pattern.compile("\"read\":")
                        .matcher(runs.read("report.html"))
                        .results())
                .hasSize(2);
    }

    @Test
    void theConsoleStaysShortWhen700ItemsFail() {
        runs.run(runs.suite(Runs.breaking(n -> true))
                .failOnItem(true)
                .add(runs.questions(700).gate(Gate.below("breakageRate", 0.1))));

        assertThat(runs.console()).contains("700 of 700", "report.html").hasSizeLessThan(2_000);
        assertThat(runs.console().lines()).hasSizeLessThan(20);
    }
}
