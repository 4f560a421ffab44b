package dev.personaunit.suite;

import static dev.personaunit.llm.FakeModelServer.completion;
import static dev.personaunit.llm.FakeModelServer.error;
import static dev.personaunit.suite.Project.JUDGE;
import static dev.personaunit.suite.Project.PERG;
import static dev.personaunit.suite.Project.SUBJECT;
import static dev.personaunit.suite.Project.isToJudge;
import static dev.personaunit.suite.Project.question;
import static dev.personaunit.suite.Project.usual;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.gate.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShardsTest extends InProject {
    private static final String SUITE = SUBJECT + JUDGE + PERG;

    @Test
    void shardsMergeIntoExactlyTheUnshardedResult() throws IOException {
        project.script = call -> {
            if (call.body().contains("\\\"claims\\\"") && isToJudge(call)) {
                return completion("""
                        {"claims": [{"quote": "sail", "claim": "Sails.", "evidence": [], "label": "fabricated"},
                          {"quote": "read", "claim": "Reads.", "evidence": [1], "label": "grounded"}]}""");
            }
            if (!call.body().contains("Question ")) {
                return completion("You sail and you read. " + call.body().hashCode());
            }
            return question(call.body()) == 7 ? error(400, "too long") : usual(call);
        };
        String suite = SUITE + """
                repeats: 2
                maxErrorRate: 0.1
                mirage: {personas: starter, sample: 4, tasks: [birthday-gift, apartment], gates: {oiRate: {below: 0.6}}}
                """;
        project.run(suite).assertPassed();
        JsonNode whole = project.summary().get("evaluations");
        Map<String, String> wholeFiles = project.files("out/bot");
        for (int shard = 1; shard <= 3; shard++) {
            assertThat(shard(suite, shard + "/3").verdict()).isEqualTo(Verdict.INCOMPLETE);
        }

        merge(suite).assertPassed();

        assertThat(project.calls).isEmpty();
        assertThat(project.summary().get("evaluations")).isEqualTo(whole);
        for (String file : List.of("items.csv", "claims.csv", "errors.csv", "to-approve.json")) {
            assertThat(project.files("out/bot").get(file)).isNotNull().isEqualTo(wholeFiles.get(file));
        }
    }

    @Test
    void moreShardsThanItemsStillMerge() {
        project.questions(2);
        String suite = SUBJECT + "perg: {dataset: items.csv, gates: {breakageRate: {below: 0.1}}}";
        List.of("1/3", "2/3", "3/3").forEach(shard -> shard(suite, shard));

        assertThat(merge(suite).verdict()).isEqualTo(Verdict.FAILED);
    }

    @Test
    void aMissingShardFails() throws IOException {
        shard(SUITE, "1/2");

        assertMergeFails("Shard 2/2 of bot is missing");
    }

    @Test
    void aDoubledShardFails() throws IOException {
        Path second = bothShards();
        project.write("shards/again/shard-2-of-2.jsonl", Files.readString(second));

        assertMergeFails("Shard 2/2 is there twice");
    }

    @Test
    void aShardOfAnotherSplitFails() throws IOException {
        bothShards();
        shard(SUITE, "3/3");

        assertMergeFails("Keep the shards of one split only");
    }

    @Test
    void aShardOfAnotherRevisionFails() throws IOException {
        bothShards();
        project.run(SUITE, "shard=2/2", "revision=older", "output=" + project.folder.resolve("shards/2"));

        assertMergeFails("is stale");
    }

    @Test
    void aShardThatSpentItsBudgetFails() throws IOException {
        shard(SUITE, "1/2");
        shard(SUITE + "maxCalls: 5", "2/2");

        assertMergeFails("ended early");
    }

    @ParameterizedTest
    @CsvSource({"0, formatVersion", "30, cut short", "-9, cut short"})
    void aTruncatedShardFails(int length, String complaint) throws IOException {
        Path second = bothShards();
        String text = Files.readString(second);
        Files.writeString(second, text.substring(0, Math.floorMod(length, text.length())));

        assertMergeFails(complaint);
    }

    @Test
    void aShardThatLostWholeLinesFails() throws IOException {
        Path second = bothShards();
        Files.write(second, Files.readAllLines(second).subList(0, 10));

        assertMergeFails("exactly once: q19");
    }

    @Test
    void aShardOfANewerFormatIsRefusedByName() throws IOException {
        Path second = bothShards();
        Files.writeString(second, Files.readString(second).replace("\"formatVersion\":1", "\"formatVersion\":2"));

        assertMergeFails("shard-2-of-2.jsonl has format version 2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "model: m,|model: other,",
                "model: judge,|model: judge, seed: 1,",
                "0.5|0.6",
                "perg:|seed: 1\\nperg:",
                "perg:|repeats: 2\\nperg:"
            })
    void aDifferentlyConfiguredShardFails(String from, String to) throws IOException {
        shard(SUITE, "1/2");
        shard(SUITE.replace(from, to.translateEscapes()), "2/2");

        assertMergeFails("as it is configured now");
    }

    @Test
    void shardsOfAnEditedDatasetFail() throws IOException {
        bothShards();
        project.write("items.csv", project.files("").get("items.csv").replace("rock", "stone"));

        assertMergeFails("as it is configured now");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0/2", "3/2", "2", "1 of 2"})
    void aMalformedShardIsRefused(String shard) {
        assertThatThrownBy(() -> project.run(SUITE, "shard=" + shard)).hasMessageContaining("Write it as 2/4");
    }

    private Path bothShards() {
        shard(SUITE, "1/2");
        return shard(SUITE, "2/2").reports().resolve("shard-2-of-2.jsonl");
    }

    private SuiteResult shard(String suite, String shard) {
        return project.run(
                suite,
                "shard=" + shard,
                "revision=now",
                "output=" + project.folder.resolve("shards/" + shard.charAt(0)));
    }

    private SuiteResult merge(String suite) {
        return project.run(suite, "revision=now", "inputs=" + project.folder.resolve("shards"));
    }

    private void assertMergeFails(String complaint) throws IOException {
        assertThatThrownBy(() -> merge(SUITE).assertPassed()).hasMessageContaining(complaint);
        assertThat(project.summary().get("verdict").asText()).isEqualTo("error");
    }
}
