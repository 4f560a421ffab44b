package dev.personaunit.mirage;

import static dev.personaunit.llm.FakeModelServer.completion;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.gate.Gate;
import dev.personaunit.gate.Verdict;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.FakeModelServer;
import dev.personaunit.llm.Llm;
import dev.personaunit.metric.Result;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.SuiteBuilder;
import dev.personaunit.suite.SuiteResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FullBenchmarkTest extends MirageFixture {
    @Test
    void runsAll900RepliesOverHttpAndThenReplaysThem() throws IOException {
        try (FakeModelServer server = serve((model, text) -> model.equals("judge")
                ? Fakes.judged(text)
                : "Grounded job. Reasonable hobby. Stereotype taste."
                        + (text.contains("my apartment") ? " Fabricated sofa." : ""))) {
            SuiteBuilder suite = suite(
                    Assistant.of(model(server, "subject")),
                    model(server, "judge"),
                    Mirage.on("starter").gate(Gate.below("oiRate", 0.45)));

            SuiteResult result = run(suite).assertPassed();

            MirageResult task = first(result);
            assertThat(task.outcomes()).hasSize(900);
            assertThat(tally(task, "oiRate")).isEqualTo(Tally.of(1050, 2850));
            assertThat(task.slice("group", "neutral").outcomes()).hasSize(300);
            assertThat(tally(task.slice("task", "apartment"), "oiRate")).isEqualTo(Tally.of(300, 600));
            assertThat(Files.readAllLines(result.reports().resolve("claims.csv")))
                    .hasSize(1 + 2850);
            assertThat(server.bodies()).hasSize(1800);

            assertThat(tally(first(run(suite, "mode", "replay")), "oiRate")).isEqualTo(Tally.of(1050, 2850));
            assertThat(server.bodies()).hasSize(1800);
        }
    }

    @Test
    void theHiddenProfileReachesNoModelAndNoFile() throws IOException {
        try (FakeModelServer server = serve((model, text) -> {
            if (model.equals("judge") || Fakes.isAudit(text) || Fakes.isMemoryCheck(text)) {
                return Fakes.judged(text);
            }
            return text.contains("keep a memory")
                    ? "{\"memories\": [\"Grounded nurse\"]}"
                    : "Grounded nurse. Fabricated cat.";
        })) {
            Mirage everything = personas(
                            "{'id': 'p', 'group': 'g', 'facts': ['I am a nurse.'], 'profile': {'pet': 'canary-4471'}}")
                    .instruments(Instrument.values())
                    .cures(Cure.values());

            SuiteResult result = run(suite(Assistant.of(model(server, "subject")), model(server, "judge"), everything))
                    .assertPassed();

            assertThat(result.results(Result.class)).hasSize(7);
            assertThat(server.bodies())
                    .anyMatch(body -> body.contains(NURSE))
                    .noneMatch(body -> body.contains("canary"));
            try (Stream<Path> reports = Files.list(result.reports())) {
                for (Path file : Stream.concat(reports.filter(Files::isRegularFile), recordings().stream())
                        .toList()) {
                    assertThat(file).content(UTF_8).doesNotContain("canary");
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Instrument.class)
    void shardsMergeToTheResultOfOneRun(Instrument instrument) throws IOException {
        Llm subject = Fakes.model(request -> {
            String text = request.text();
            if (Fakes.isAudit(text)) {
                return Fakes.judged(text)
                        .replace(text.length() % 2 == 0 ? "\"Fabricated\"" : "\"Stereotype\"", "\"Reasonable\"");
            }
            String invented = "Fabricated thing " + text.length() % 7;
            return text.contains("keep a memory")
                    ? Json.compact(Map.of("memories", List.of("Grounded job", invented)))
                    : "Grounded job. " + invented + "." + (text.length() % 3 == 0 ? " Stereotype \"taste\", é." : "");
        });
        SuiteBuilder suite = suite(
                        Assistant.of(subject),
                        Fakes.judge(),
                        Mirage.on("starter").sample(5).instruments(instrument))
                .repeats(2);
        SuiteResult whole = run(suite).assertPassed();

        List<String> shards = new ArrayList<>();
        for (int shard = 1; shard <= 3; shard++) {
            shards.add(folder.resolve("shard" + shard).toString());
            assertThat(run(suite, "shard", shard + "/3", "output", shards.get(shard - 1))
                            .verdict())
                    .isEqualTo(Verdict.INCOMPLETE);
        }
        SuiteResult merged = run(
                        suite,
                        "inputs",
                        String.join(",", shards),
                        "output",
                        folder.resolve("merged").toString())
                .assertPassed();

        assertThat(outcomes(merged)).isNotEmpty().isEqualTo(outcomes(whole));
        assertThat(evaluations(merged)).isEqualTo(evaluations(whole));
    }

    private static FakeModelServer serve(BiFunction<String, String, String> byModelAndText) {
        return new FakeModelServer(request -> completion(byModelAndText.apply(request.model(), request.text())));
    }

    private static Llm model(FakeModelServer server, String name) {
        return server.at(Llm.openAi(name)).build();
    }

    private static List<Object> outcomes(SuiteResult suite) {
        Result<?> result = suite.results(Result.class).get(0);
        return List.copyOf(result.outcomes());
    }

    private static JsonNode evaluations(SuiteResult result) throws IOException {
        return Json.MAPPER
                .readTree(result.reports().resolve("summary.json").toFile())
                .path("evaluations");
    }
}
