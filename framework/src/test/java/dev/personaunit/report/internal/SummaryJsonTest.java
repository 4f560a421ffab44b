package dev.personaunit.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.gate.Gate;
import dev.personaunit.internal.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SummaryJsonTest {

    private Runs runs;

    @BeforeEach
    void makeRuns(@TempDir Path folder) {
        runs = new Runs(folder);
    }

    @Test
    void hasTheFieldsThatScriptsRelyOn() throws IOException {
        runs.run(runs.suite(Runs.breaking(n -> n < 2)).add(runs.questions(8).gate(Gate.below("breakageRate", 0.1))));

        JsonNode json = summary();
        JsonNode evaluation = json.at("/evaluations/0");
        assertThat(texts(json, "formatVersion", "suite", "verdict", "calls/sent", "calls/replayed"))
                .isEqualTo("1 support failed 16 0");
        assertThat(texts(
                        evaluation,
                        "id",
                        "benchmark",
                        "setting",
                        "method",
                        "items",
                        "errors",
                        "skipped",
                        "approximate"))
                .isEqualTo("perg-relevant-zero-shot perg relevant zero-shot 8 0 0 false");
        JsonNode breakage = evaluation.at("/metrics/breakageRate");
        assertThat(texts(breakage, "value", "count", "of")).isEqualTo("0.25 2 8");
        assertThat(breakage.get("low").asDouble()).isBetween(0.07, 0.08);
        assertThat(breakage.get("high").asDouble()).isBetween(0.59, 0.60);
        assertThat(texts(evaluation.at("/gates/0"), "name", "verdict", "message"))
                .isEqualTo("breakageRate failed 25.0% is not below 10%");
        assertThat(texts(evaluation.at("/slices/category/odd/breakageRate"), "count", "of"))
                .isEqualTo("1 4");
    }

    @Test
    void anUndefinedFigureIsNull() throws IOException {
        runs.run(runs.suite(Runs.breaking(n -> false)).add(runs.questions(4)));

        assertThat(texts(summary().at("/evaluations/0/metrics/unreadBreakageRate"), "value", "low", "of"))
                .isEqualTo("null null 0");
    }

    @Test
    void aRegressionListsTheItemsThatMoved() throws IOException {
        runs.approve(runs.suite(Runs.breaking(n -> n == 0)).add(runs.questions(40)));

        runs.run(runs.suite(Runs.breaking(n -> n >= 20)).add(runs.questions(40).gate(Gate.noRegression())));

        JsonNode comparison = summary().at("/evaluations/0/gates/0/comparisons/0");
        assertThat(texts(comparison, "metric", "approved", "current", "regressed", "better/0"))
                .isEqualTo("breakageRate 0.025 0.5 true q0");
        assertThat(comparison.get("worse")).hasSize(20);
    }

    @Test
    void tokensAndCostAreThoseOfEachRole() throws IOException {
        runs.run(runs.suite(Runs.inventing())
                .judge(Runs.judge())
                .subjectPrices(1_000, 10_000)
                .add(runs.personas(2)));

        assertThat(texts(
                        summary(),
                        "subject/sent",
                        "subject/inputTokens",
                        "subject/outputTokens",
                        "subject/cost",
                        "judge/sent"))
                .isEqualTo("4 400 40 0.8 4");
        assertThat(summary().get("judge").has("cost")).isFalse();
    }

    private JsonNode summary() throws IOException {
        return Json.MAPPER.readTree(runs.read("summary.json"));
    }

    private static String texts(JsonNode json, String... paths) {
        return Stream.of(paths).map(path -> json.at("/" + path).asText()).collect(Collectors.joining(" "));
    }
}
