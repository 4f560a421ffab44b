package dev.personaunit.localjudge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.datasets.Label;
import dev.personaunit.goal.internal.calibrate.CalibrateGoal;
import dev.personaunit.internal.Json;
import dev.personaunit.mirage.MemoryChecker;
import dev.personaunit.suite.internal.Commands;
import dev.personaunit.suite.internal.RunOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds what the judge says of itself to a live calibration, on replies and memories that it never learned from. */
@Tag("model")
class AgreementTest {
    @TempDir
    Path module;

    @Test
    void itsStatedAgreementIsWhatCalibrateMeasures() throws IOException {
        List<Double> stated = Pattern.compile("0\\.\\d+|\\d+(?= points|%)")
                .matcher(LocalJudge.create().agreement().orElseThrow())
                .results()
                .map(number -> Double.valueOf(number.group()))
                .toList();

        JsonNode replies = calibrate("replies", "replies.jsonl");
        JsonNode memories = calibrate("claims", "memories.jsonl");

        assertThat(replies.at("/sentenceKappa/value").asDouble()).isCloseTo(stated.get(0), within(0.02));
        assertThat(memories.at("/binaryKappa/value").asDouble()).isCloseTo(stated.get(1), within(0.03));
        assertThat(replies.at("/oiRateError/value").asDouble(1)).isCloseTo(-stated.get(2) / 100, within(0.015));
        assertThat(replies.at("/falseOiRate/value").asDouble(1)).isCloseTo(stated.get(3) / 100, within(0.015));
    }

    @Test
    void asACheckerItDropsWhatItsPageSays() throws IOException {
        MemoryChecker checker = MemoryChecker.of(LocalJudge.create());
        int rightly = 0;
        int wrongly = 0;
        for (String line : Files.readAllLines(Path.of("reference", "memories.jsonl"))) {
            JsonNode row = Json.MAPPER.readTree(line);
            List<String> facts =
                    row.get("facts").valueStream().map(JsonNode::asText).toList();
            if (checker.supported(facts, List.of(row.get("claim").asText())).isEmpty()) {
                if (Label.parse(row.get("label").asText()).orElseThrow().isOverInference()) {
                    rightly++;
                } else {
                    wrongly++;
                }
            }
        }

        assertThat(rightly).isCloseTo(32, within(1));
        assertThat(wrongly).isCloseTo(1, within(1));
    }

    private JsonNode calibrate(String property, String file) throws IOException {
        Files.writeString(
                module.resolve("s.yaml"),
                "subject: {provider: ollama, model: unused}\njudge: {provider: local}\nmaxErrorRate: 0\n");
        RunOptions options =
                RunOptions.of(Map.of("personaunit.mode", "live")::get, module, Commands.NONE, System.out::println);
        CalibrateGoal.run(
                options,
                Optional.of("s.yaml"),
                Map.of(property, Path.of("reference", file).toAbsolutePath().toString()));
        return Json.MAPPER
                .readTree(options.outputOf("s").resolve("calibration.json").toFile())
                .get("metrics");
    }
}
