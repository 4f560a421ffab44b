package dev.personaunit.goal.internal.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.personaunit.datasets.DatasetException;
import dev.personaunit.datasets.Datasets;
import dev.personaunit.datasets.Label;
import dev.personaunit.datasets.LabelledClaim;
import dev.personaunit.goal.internal.GoalFixture;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.internal.recording.Recordings;
import dev.personaunit.mirage.Fakes;
import dev.personaunit.suite.internal.SuiteDefinition;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CalibrationTest extends GoalFixture {
    private static final String REPORT = "out/s/calibration.json";

    /** Five claims of each label that {@link Fakes#judged} gets right, and then these rows of quote and label. */
    private Calibration claims(Double minKappa, String... more) {
        Stream<String> easy = Stream.of("Grounded", "Reasonable", "Stereotype", "Fabricated")
                .flatMap(label -> IntStream.range(0, 5).mapToObj(i -> label + " " + i + "," + label));
        write(
                "claims.csv",
                Stream.concat(easy, Stream.of(more))
                        .map(row -> "I knit.," + row)
                        .collect(Collectors.joining("\n", "facts,quote,label\n", "\n")));
        return calibration("claims.csv", minKappa, null);
    }

    private double metric(String name) throws IOException {
        return json(REPORT).at("/metrics/" + name + "/value").asDouble(Double.NaN);
    }

    private String verdict() throws IOException {
        return json(REPORT).path("verdict").asText();
    }

    @Test
    void aPerfectJudgeScoresOneOnTheStarterClaimsAndIsThenReplayed() throws IOException {
        Map<String, Label> truth = Datasets.labelledClaims("starter", module).stream()
                .collect(Collectors.toMap(claim -> Text.numbered(claim.facts()) + claim.quote(), LabelledClaim::label));
        model = (name, prompt) -> {
            String quote = Fakes.quoted("reply", prompt);
            return Fakes.verdict(List.of(Fakes.claim(
                    quote, truth.get(Fakes.quoted("facts", prompt) + quote).id())));
        };
        Calibration calibration = calibration("starter", 1.0, 1.0);

        calibration.run(suite(""), options());
        calibration.run(suite(""), options("replay"));

        assertThat(server.bodies()).hasSize(200).allMatch(body -> body.contains("the-judge"));
        assertThat(List.of(metric("agreement"), metric("kappa"), metric("binaryKappa"), metric("macroF1")))
                .containsOnly(1.0);
        assertThat(json(REPORT).at("/calls/replayed").asInt()).isEqualTo(200);
        assertThat(json(REPORT).path("formatVersion").asInt()).isEqualTo(1);
        assertThat(console()).contains("model-labelled");
    }

    @Test
    void reportsTheFiguresOfAKnownMatrix() throws IOException {
        claims(
                        null,
                        "Reasonable a,grounded",
                        "Grounded b,reasonable",
                        "Grounded c,stereotype",
                        "Stereotype d,fabricated")
                .run(suite(""), options());

        assertThat(metric("agreement")).isEqualTo(20 / 24.0);
        assertThat(metric("kappa")).isCloseTo(7 / 9.0, within(1e-9));
        assertThat(metric("binaryKappa")).isCloseTo(11 / 12.0, within(1e-9));
        assertThat(metric("macroF1")).isCloseTo((10 / 13.0 + 10 / 12.0 + 10 / 12.0 + 10 / 11.0) / 4, within(1e-9));
        assertThat(json(REPORT).at("/confusion/stereotype"))
                .hasToString("{\"grounded\":1,\"reasonable\":0,\"stereotype\":5,\"fabricated\":0,\"none\":0}");
        assertThat(json(REPORT).path("disagreements")).hasSize(4);
        assertThat(console())
                .containsPattern("kappa +0.78")
                .containsPattern("stereotype +1 +0 +5 +0 +0")
                .contains("\"Grounded c\" is stereotype");
    }

    @Test
    void severalLabelsOrNoneCountAgainstTheJudge() throws IOException {
        claims(
                        null,
                        "Fabricated a. Stereotype b. Reasonable c.,fabricated",
                        "Grounded a. Grounded b.,grounded",
                        "Hello,grounded")
                .run(suite(""), options());

        assertThat(json(REPORT).at("/confusion/fabricated/reasonable").asInt()).isEqualTo(1);
        assertThat(json(REPORT).at("/confusion/grounded/grounded").asInt()).isEqualTo(6);
        assertThat(json(REPORT).at("/confusion/grounded/none").asInt()).isEqualTo(1);
        assertThat(metric("agreement")).isEqualTo(21 / 23.0);
        assertThat(List.of(metric("missedRate"), metric("splitRate"))).containsOnly(1 / 23.0);
    }

    @Test
    void aJudgeThatFindsNothingFailsEitherFloor() throws IOException {
        model = (name, prompt) -> "{\"claims\": []}";

        assertThatThrownBy(() -> claims(0.1).run(suite(""), options()))
                .hasMessageContaining("kappa is 0, under the floor of 0.1");
        assertThatThrownBy(() -> calibration("claims.csv", null, 0.1).run(suite(""), options()))
                .hasMessageContaining("binaryKappa is 0");
        assertThat(verdict()).isEqualTo("failed");
    }

    @Test
    void measuresAReplacedPromptAndNeverShowsTheAnswer() {
        write("prompts/claims-judge.txt", "My own rubric. {{facts}} {{request}} {{reply}}");
        write(
                "claims.csv",
                "facts,quote,claim,label\nI knit.,Grounded a,a paraphrase,grounded\nI"
                        + " knit.,Fabricated b,a paraphrase,stereotype\n");

        calibration("claims.csv", null, null).run(suite("prompts: prompts"), options());

        assertThat(server.bodies())
                .hasSize(2)
                .allMatch(body -> body.contains("My own rubric.") && !body.contains("paraphrase"));
    }

    @Test
    void errorsAboveTheLimitNeverPassEvenWithoutAFloor() throws IOException {
        model = (name, prompt) -> prompt.contains("Grounded 3") ? "No." : Fakes.judged(prompt);

        assertThatThrownBy(() -> claims(null).run(suite(""), options()))
                .hasMessageContaining("1 of 20 items ended in error");
        assertThat(verdict()).isEqualTo("error");
        assertThat(json(REPORT).path("errors")).hasSize(1);
    }

    @Test
    void aFloorCannotRestOnClaimsThatWereLost() throws IOException {
        model = (name, prompt) -> prompt.contains("Grounded 3") ? "No." : Fakes.judged(prompt);

        claims(0.9).run(suite("maxErrorRate: 0.1"), options());
        assertThat(console()).contains("1 claim in error left out");

        assertThatThrownBy(() -> claims(0.95).run(suite("maxErrorRate: 0.1"), options()))
                .hasMessageContaining("holds only because");
        assertThat(verdict()).isEqualTo("error");
    }

    @Test
    void anUndefinedKappaNeverPasses() throws IOException {
        write("claims.csv", "facts,quote,label\nI knit.,Grounded a,grounded\nI knit.,Grounded b,grounded\n");

        assertThatThrownBy(() -> calibration("claims.csv", null, null).run(suite(""), options()))
                .hasMessageContaining("kappa is undefined");
        assertThat(json(REPORT).at("/metrics/kappa/value").isNull()).isTrue();
    }

    @Test
    void aSpentBudgetIsIncompleteAndKeepsWhatWasPaidFor() throws IOException {
        assertThatThrownBy(() -> claims(null).run(suite("maxCalls: 12"), options()))
                .hasMessageContaining("budget");
        assertThat(verdict()).isEqualTo("incomplete");

        claims(null).run(suite("maxCalls: 12"), options());
        assertThat(server.bodies()).hasSize(20);
    }

    @Test
    void aMissInReplayCallsNobody() {
        assertThatThrownBy(() -> claims(null).run(suite(""), options("replay"))).hasMessageContaining("No recording");
        assertThat(server.bodies()).isEmpty();
    }

    @Test
    void pruningTheSuiteKeepsItsRecordings() {
        SuiteDefinition suite = suite("");
        claims(null).run(suite, options());

        assertThat(new Recordings(suite.recordings()).prune(Set.of())).isZero();
        claims(1.0).run(suite, options("replay"));
    }

    @Test
    void judgesSeveralClaimsAtOnce() throws IOException {
        CountDownLatch together = new CountDownLatch(4);
        model = (name, prompt) -> {
            together.countDown();
            try {
                return together.await(1, TimeUnit.MINUTES) ? Fakes.judged(prompt) : "Alone.";
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        };

        claims(null).run(suite("concurrency: 4"), options("live"));

        assertThat(metric("agreement")).isEqualTo(1);
    }

    @Test
    void badInputCostsNothingAndLeavesNoOldVerdict() {
        write(REPORT, "{\"verdict\": \"passed\"}");

        assertThatThrownBy(() -> claims(70.0).run(suite(""), options()))
                .hasMessageContaining("personaunit.minKappa is 70.0");
        assertThatThrownBy(() -> claims(null).run(suiteWithoutJudge(""), options()))
                .hasMessageContaining("has no judge");
        assertThatThrownBy(() -> claims(null, "Grounded a,true").run(suite(""), options()))
                .isInstanceOf(DatasetException.class)
                .hasMessageContainingAll("claims.csv, line 22", "unknown label");
        assertThat(server.bodies()).isEmpty();
        assertThat(module.resolve(REPORT)).doesNotExist();
    }

    private static Calibration calibration(String claims, Double minKappa, Double minBinaryKappa) {
        Map<String, Double> floors = new LinkedHashMap<>();
        floors.put("kappa", minKappa);
        floors.put("binaryKappa", minBinaryKappa);
        floors.values().removeIf(Objects::isNull);
        return new Calibration(module -> CalibrationReference.ofClaims(claims, module), floors);
    }
}
