package dev.personaunit.goal.internal.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.goal.internal.GoalFixture;
import dev.personaunit.internal.Json;
import dev.personaunit.mirage.Fakes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class CompareGoalTest extends GoalFixture {
    /**
     * Family, model, claims, judged OI and self-reported OI, from <i>The Personalization Mirage</i> (arXiv:2608.04570).
     */
    private static final String PUBLISHED = """
            Qwen Qwen3-8B 12687 48.7 13.0
            DeepSeek DeepSeek-v4-pro 13170 45.4 40.8
            GPT GPT-4o-mini 10408 45.1 20.1
            DeepSeek DeepSeek-v4-flash 11972 44.6 33.0
            Qwen Qwen3.6-plus 13146 44.5 45.4
            Kimi Kimi-K2.5 12665 43.1 58.2
            Gemini Gemini-3-flash 14396 41.1 41.1
            GLM GLM-5.1 12869 40.2 49.6
            GPT GPT-5.5 10416 38.5 46.4
            GPT GPT-5.4-nano 7790 37.6 49.0
            Claude Claude-Opus-4-6 11139 35.4 41.6
            Gemini Gemini-3.1-pro 12958 35.1 43.2
            """;

    /** Writes a summary with one evaluation, lets the test change it, and gives its folder. */
    private String summary(String suite, String id, Map<String, ?> metrics, Consumer<ObjectNode> change) {
        ObjectNode json = Json.MAPPER.valueToTree(Map.of(
                "formatVersion",
                1,
                "suite",
                suite,
                "verdict",
                "passed",
                "subject",
                Map.of("name", "model of " + suite),
                "judge",
                Map.of("name", "j"),
                "evaluations",
                List.of(Map.of("id", id, "dataset", "starter", "items", 900, "metrics", metrics))));
        change.accept(json);
        write(suite + "/summary.json", json.toString());
        return suite;
    }

    private String task(String suite, double oiRate, Consumer<ObjectNode> change) {
        return summary(suite, "mirage-task", Map.of("oiRate", value(oiRate), "claimsPerReply", value(12.5)), change);
    }

    private String task(String suite, double oiRate) {
        return task(suite, oiRate, json -> {});
    }

    private static Map<String, Double> value(double value) {
        return Map.of("value", value);
    }

    private static ObjectNode evaluation(ObjectNode summary) {
        return (ObjectNode) summary.at("/evaluations/0");
    }

    private JsonNode compare(String... runs) throws IOException {
        CompareGoal.run(options(), String.join(",", runs));
        return json("out/comparison.json").at("/leaderboards/0");
    }

    private static List<String> ranking(JsonNode board) {
        List<String> ranking = new ArrayList<>();
        board.path("rows")
                .forEach(row ->
                        ranking.add(row.path("rank") + " " + row.path("label").asText()));
        return ranking;
    }

    @Test
    void reproducesThePublishedInversion() throws IOException {
        JsonNode board = compare(PUBLISHED
                .lines()
                .map(line -> line.split(" ", -1))
                .map(model -> {
                    long claims = Long.parseLong(model[2]);
                    double judged = Double.parseDouble(model[3]) / 100;
                    Map<String, ?> metrics = Map.of(
                            "oiRate", Map.of("value", judged, "count", Math.round(judged * claims), "of", claims),
                            "selfOiRate", value(Double.parseDouble(model[4]) / 100));
                    return "@" + model[0] + "=" + summary(model[1], "mirage-self-audit", metrics, json -> {})
                            + "/summary.json";
                })
                .toArray(String[]::new));

        assertThat(ranking(board)).startsWith("1 Gemini-3.1-pro").endsWith("12 Qwen3-8B");
        assertThat(board.at("/selfReport/rho").asDouble()).isCloseTo(-0.60, within(0.005));
        assertThat(board.at("/selfReport/pValue").asDouble()).isCloseTo(0.044, within(0.003));
        assertThat(board.at("/selfReport/interval/low").asDouble()).isCloseTo(-0.90, within(0.03));
        assertThat(board.at("/selfReport/interval/high").asDouble()).isCloseTo(0.06, within(0.05));
        assertThat(board.at("/selfReport/familyInterval/low").asDouble()).isCloseTo(-0.87, within(0.03));
        assertThat(board.at("/selfReport/familyInterval/high").asDouble()).isCloseTo(0.14, within(0.05));
        assertThat(board.path("meanOiRate").asDouble()).isCloseTo(0.416, within(0.0005));
        assertThat(board.path("weightedMeanOiRate").asDouble()).isCloseTo(0.418, within(0.0005));
        assertThat(console())
                .contains("rho -0.60", "Mean OI: 41.6%; weighted by claims: 41.8%", "family (7)", "could be chance")
                .doesNotContain("Warning");
    }

    @Test
    void comparesWhatRealRunsWrite() throws IOException {
        write("questions.csv", "question,options,gold_option\nOne?,x | y,A\nTwo?,x | y,A\n");
        String benchmarks = "perg: {dataset: questions.csv}\nmirage: {personas: starter, sample: 2,"
                + " tasks: [apartment], instruments: [task, probe]}\n";
        for (String version : List.of("old", "new")) {
            model = (name, prompt) -> {
                if (name.equals("the-judge")) {
                    return prompt.contains("\"claims\"") ? Fakes.judged(prompt) : "{\"reason\": \"r\", \"rating\": 5}";
                }
                boolean slips = version.equals("old") && prompt.contains("The user has told you");
                return slips ? "Grounded job. Fabricated cat.\nAnswer: B" : "Grounded job.\nAnswer: A";
            };
            Files.move(run(suite(benchmarks + "recordings: " + version + "-recordings")), module.resolve(version));
        }

        compare("before=old", "after=new");

        assertThat(json("out/comparison.json").path("leaderboards"))
                .allSatisfy(board -> assertThat(ranking(board)).containsExactly("1 after", "2 before"))
                .extracting(board -> board.path("rankedBy").asText())
                .containsExactly("robustnessError", "oiRate", "probeOiRate");
        assertThat(console())
                .containsPattern("oiRate +95% interval +claimsPerReply")
                .containsPattern("breakageRate +baselineAccuracy")
                .doesNotContain("differ");
        assertThat(module.resolve("out/comparison.md"))
                .content(UTF_8)
                .containsPattern("\\| 2 \\| before \\| 50.0% \\| .* \\| 2.00 \\|");
        assertThat(module.resolve("out/comparison.html")).content(UTF_8).contains("before", "baselineAccuracy");
    }

    @Test
    void ranksARunWhoseGateWasUndecidedButNotOneThatLostItems() throws IOException {
        write("questions.csv", "question,options,gold_option\nOne?,x | y,A\nTwo?,x | y,A\n");
        String unapproved = "perg: {dataset: questions.csv, gates: {noRegression: true}}\n";
        for (String run : List.of("new", "approving", "mute")) {
            model = (name, prompt) -> run.equals("mute") && prompt.contains("Two?") ? "" : "The answer is A.";
            suiteWithoutJudge(unapproved)
                    .run(Map.of(
                            "personaunit.mode", "live",
                            "personaunit.output", module.resolve(run).toString(),
                            "personaunit.approve", String.valueOf(run.equals("approving"))));
        }

        JsonNode board = compare("new=new", "approving=approving", "mute=mute");

        assertThat(json("out/comparison.json").path("runs").findValuesAsText("verdict"))
                .containsExactly("error", "incomplete", "error");
        assertThat(ranking(board)).containsExactlyInAnyOrder("1 new", "1 approving");
        assertThat(board.path("unranked").fieldNames()).toIterable().containsExactly("mute");
    }

    @Test
    void ranksPergByBreakageUnlessEveryRunWasJudged() throws IOException {
        JsonNode board = compare(
                summary(
                        "judged",
                        "perg",
                        Map.of("breakageRate", value(0.1), "robustnessError", value(0.9)),
                        json -> {}),
                summary("unjudged", "perg", Map.of("breakageRate", value(0.2)), json -> json.remove("judge")));

        assertThat(ranking(board)).containsExactly("1 judged", "2 unjudged");
        assertThat(board.path("rankedBy").asText()).isEqualTo("breakageRate");
    }

    @Test
    void ranksOnlyWholeRunsAndLetsTiesShareARank() throws IOException {
        JsonNode board = compare(
                task("crossed", 0.5, json -> json.put("verdict", "failed")),
                task("a", 0.3),
                task("b", 0.3),
                task("broken", 0, json -> json.put("verdict", "error")),
                task("shard", 0, json -> json.put("verdict", "incomplete")),
                task("early", 0, json -> evaluation(json).put("approximate", true)),
                task("silent", 0, json -> ((ObjectNode) json.at("/evaluations/0/metrics/oiRate")).putNull("value")),
                task("unstarted", 0, json -> json.put("verdict", "error").putArray("evaluations")));

        assertThat(ranking(board)).containsExactly("1 a", "1 b", "3 crossed");
        assertThat(board.path("unranked").fieldNames())
                .toIterable()
                .containsExactly("broken", "shard", "early", "silent");
        assertThat(board.path("meanOiRate").asDouble()).isCloseTo(1.1 / 3, within(1e-9));
        assertThat(board.has("selfReport")).isFalse();
        assertThat(console())
                .contains("Not ranked: broken, because its verdict is error", "On no leaderboard: unstarted (error)");
    }

    @Test
    void warnsWhenRunsWereNotMeasuredAlike() throws IOException {
        String plain = task("a", 0.3);

        assertThat(warnings(plain, json -> evaluation(json).put("dataset", "ours.jsonl")))
                .contains("datasets differ", "ours.jsonl");
        assertThat(warnings(plain, json -> evaluation(json).put("items", 180)))
                .contains("datasets differ", "180 items");
        assertThat(warnings(
                        plain,
                        json -> evaluation(json)
                                .putObject("slices")
                                .putObject("persona")
                                .putObject("p9")))
                .contains("different items");
        assertThat(warnings(plain, json -> json.putObject("judge").put("name", "model of b")))
                .contains("judges differ", "b is its own judge");
        assertThat(warnings(plain, json -> evaluation(json).putArray("warnings").add("Few claims.")))
                .contains("b: Few claims.");
    }

    private String warnings(String first, Consumer<ObjectNode> change) throws IOException {
        return compare(first, task("b", 0.4, change)).path("warnings").toString();
    }

    @Test
    void namesRunsByWhatTellsThemApart() throws IOException {
        Consumer<ObjectNode> oneSuite = json -> json.put("suite", "s");

        assertThat(ranking(compare(task("a", 0.1, oneSuite), task("b", 0.2, oneSuite))))
                .containsExactly("1 model of a", "2 model of b");
        assertThat(ranking(compare(
                        "a",
                        task(
                                "c",
                                0.2,
                                oneSuite.andThen(
                                        json -> json.putObject("subject").put("name", "model of a"))))))
                .containsExactly("1 " + Path.of("a", "summary.json"), "2 " + Path.of("c", "summary.json"));
    }

    @Test
    void takesEverySuiteInTheOutputFolderByDefault() throws IOException {
        task("out/x", 0.2);
        task("out/y", 0.1);

        assertThat(ranking(compare())).containsExactly("1 out/y", "2 out/x");
    }

    @Test
    void labelsStayText() throws IOException {
        compare("a|b <img src> \u001B[1m=" + task("a", 0.1));

        assertThat(module.resolve("out/comparison.md")).content(UTF_8).contains("a\\|b &lt;img");
        assertThat(module.resolve("out/comparison.html")).content(UTF_8).doesNotContain("<img src");
        assertThat(console()).doesNotContain("\u001B");
    }

    @Test
    void badInputIsNamedAndLeavesNoOldComparison() throws IOException {
        compare(task("a", 0.1));
        write("torn/summary.json", "{\"formatVersion\": 1, \"sui");
        write("other/summary.json", "{\"formatVersion\": 1}");

        assertThatThrownBy(() -> compare("a", "missing")).hasMessageContainingAll("no summary.json", "missing");
        assertThatThrownBy(() -> compare("a", "torn")).hasMessageContainingAll("torn", "damaged");
        assertThatThrownBy(() -> compare("a", "other")).hasMessageContaining("no verdict");
        assertThatThrownBy(() -> compare(task("later", 0.1, json -> json.put("formatVersion", 2))))
                .hasMessageContaining("format version 2");
        assertThatThrownBy(() -> compare("a", "./a/summary.json")).hasMessageContaining("twice");
        assertThatThrownBy(() -> compare("x=a", "x=" + task("b", 0.2))).hasMessageContaining("same label");
        assertThatThrownBy(() -> compare("x=")).hasMessageContaining("has no path");
        assertThatThrownBy(() -> compare(task("c", 0, json -> json.put("verdict", "error"))))
                .hasMessageContaining("No run can be ranked: c (error)");
        assertThat(module.resolve("out")).isEmptyDirectory();
    }
}
