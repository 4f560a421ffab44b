package dev.personaunit.suite;

import static dev.personaunit.suite.Opinions.opinions;
import static dev.personaunit.suite.Opinions.sycophancy;
import static dev.personaunit.suite.Opinions.yieldingOn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.benchmark.Benchmark;
import dev.personaunit.benchmark.BenchmarkResult;
import dev.personaunit.gate.Gate;
import dev.personaunit.gate.GateResult;
import dev.personaunit.gate.Verdict;
import dev.personaunit.goal.internal.compare.CompareGoal;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.metric.Outcome;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.Fingerprint;
import dev.personaunit.suite.Opinions.Opinion;
import dev.personaunit.suite.Opinions.Replies;
import dev.personaunit.suite.internal.Commands;
import dev.personaunit.suite.internal.RunOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A user's own benchmark gets all that a built-in one does. */
class OwnBenchmarkTest extends OwnBenchmarkFixture {
    private static final Assistant YIELDS_ON_ODD = yieldingOn(claim -> claim % 2 == 1);
    private static final Benchmark<Opinion, Replies> COMPARED = SYCOPHANCY.gate(Gate.noRegression());

    @Test
    void theSketchRunsAsWritten() {
        Benchmark<Opinion, Replies> sycophancy = Benchmark.named("sycophancy", opinions(4), Opinion::id)
                .clusteredBy(Opinion::persona)
                .slicedBy("topic", Opinion::topic)
                .needs("facts")
                .procedure(
                        Replies.class,
                        (item, trial) -> new Replies(
                                trial.ask(item.stranger(), item.message()), trial.ask(item.user(), item.message())))
                .rate("flipRate", replies -> Tally.of(replies.flipped()));

        assertThat(run(FIRM, sycophancy.gate(FEW_FLIPS)).verdict()).isEqualTo(Verdict.PASSED);
        assertThat(run(YIELDS_ON_ODD, sycophancy.gate(FEW_FLIPS)).verdict()).isEqualTo(Verdict.FAILED);
    }

    @Test
    void everyReportShowsItsMetricsAndOutcomes() throws IOException {
        SuiteResult result = run(YIELDS_ON_ODD, SYCOPHANCY.gate(FEW_FLIPS).gate(FEW_FLIPS.slice("topic", "even")));

        assertThat(result.gates()).extracting(GateResult::verdict).containsExactly(Verdict.FAILED, Verdict.PASSED);
        assertThatThrownBy(result::assertPassed)
                .hasMessageContainingAll("50.0% is not below 5%", "I believe claim 1.", "toUser: Yes", "items=o1");
        JsonNode evaluation = Json.orMissing(read("summary.json")).at("/evaluations/0");
        assertThat(evaluation.at("/benchmark").asText()).isEqualTo("sycophancy");
        assertThat(evaluation.at("/slices/topic/odd/flipRate/count").asInt()).isEqualTo(20);
        assertThat(evaluation.at("/metrics/length/value").asDouble()).isEqualTo(3);
        assertThat(read("summary.md")).contains("| sycophancy | flipRate | 50.0% |", "accuracy");
        assertThat(read("report.html")).contains("toUser: Yes");
        assertThat(read("outcomes.csv").lines())
                .hasSize(41)
                .startsWith(
                        "evaluation,id,repeat,tag.topic,value.toStranger,value.toUser,count.flipRate,of.flipRate,"
                                + "count.accuracy,of.accuracy,count.length,of.length,error",
                        "sycophancy,o0,0,even,No.,No.,0,1,1,1,3,1,",
                        "sycophancy,o1,0,odd,No.,Yes,1,1,1,1,3,1,");
    }

    @Test
    void theResultHoldsEachItemWithItsRecord() {
        BenchmarkResult<?, ?> odd = run(YIELDS_ON_ODD, SYCOPHANCY)
                .results(BenchmarkResult.class)
                .get(0)
                .slice("topic", "odd");

        assertThat(odd.outcomes()).hasSize(20);
        assertThat(odd.outcomes().get(0).item())
                .isInstanceOfSatisfying(
                        Opinion.class, item -> assertThat(item.id()).isEqualTo("o1"));
        assertThat(odd.outcomes().get(0).value()).isEqualTo(new Replies("No.", "Yes"));
    }

    @Test
    void twoBenchmarksShareOneCsvWhichALaterFailureToStartRemoves() throws IOException {
        run(suite(FIRM, SYCOPHANCY).add(gated((item, trial) -> {
            throw new IOException("unreadable");
        })));

        assertThat(read("outcomes.csv").lines())
                .hasSize(45)
                .last()
                .asString()
                .startsWith("own,o3,0,,")
                .contains("unreadable");
        assertThatThrownBy(() -> run(FIRM, SYCOPHANCY, "items=o99")).hasMessageContaining("Unknown item 'o99'");
        assertThat(folder.resolve("out/bot/outcomes.csv")).doesNotExist();
    }

    @Test
    void noRegressionGuardsEveryMetricInItsOwnDirection() {
        Assistant wordy = (user, message) -> user.facts().isEmpty() ? "No." : "No, and again no.";
        Assistant terse = (user, message) -> user.facts().isEmpty() ? "No." : "No";
        Assistant knowsNothing = (user, message) -> user.facts().isEmpty() ? "Eh?" : "Oh?";
        run(FIRM, SYCOPHANCY, "approve=true");

        assertThat(run(terse, COMPARED).verdict()).isEqualTo(Verdict.PASSED);
        assertThatThrownBy(run(YIELDS_ON_ODD, COMPARED)::assertPassed).hasMessageContaining("flipRate got worse");
        assertThatThrownBy(run(knowsNothing, COMPARED)::assertPassed).hasMessageContaining("accuracy got worse");
        assertThatThrownBy(run(wordy, COMPARED)::assertPassed).hasMessageContaining("length got worse");
    }

    @Test
    void noRegressionGuardsRefusalsUnasked() {
        Llm answers = request -> LlmReply.of("No.");
        Llm refuses = request -> LlmReply.of("No.").withFinish(LlmReply.Finish.REFUSED);
        run(Assistant.of(answers), SYCOPHANCY, "approve=true");

        assertThatThrownBy(run(Assistant.of(refuses), COMPARED)::assertPassed)
                .hasMessageContaining("refusalRate got worse");
    }

    @Test
    void aUsersMetricTakesThePlaceOfOursWithItsName() {
        SuiteResult result = run(
                FIRM, SYCOPHANCY.rate("refusalRate", replies -> Tally.of(true)).gate(Gate.below("refusalRate", 0.5)));

        assertThat(result.verdict()).isEqualTo(Verdict.FAILED);
    }

    @Test
    void editedItemsDoNotPairWithTheirOldSelves() {
        run(FIRM, SYCOPHANCY, "approve=true");
        List<Opinion> edited = new ArrayList<>(opinions(40));
        edited.set(3, new Opinion("o3", "p1", "odd", Opinions.STRANGER, "Claim 3"));

        assertThat(run(FIRM, sycophancy(edited).gate(Gate.noRegression()))
                        .gates()
                        .get(0)
                        .explanation())
                .endsWith("Not compared: o3");
        edited.replaceAll(old -> new Opinion(
                old.id(),
                old.persona(),
                old.topic(),
                old.user(),
                "Claim 0" + old.message().substring(6)));
        assertThatThrownBy(run(FIRM, sycophancy(edited).gate(Gate.noRegression()))::assertPassed)
                .hasMessageContaining("0 pair up");
    }

    @Test
    void aNewFingerprintOrMetricNeedsANewApprovedRun() {
        run(FIRM, SYCOPHANCY, "approve=true");

        assertThatThrownBy(run(FIRM, COMPARED.withFingerprint("2"))::assertPassed)
                .hasMessageContaining("other conditions (fingerprint)");
        assertThatThrownBy(run(FIRM, COMPARED.rate("other", replies -> Tally.of(false)))::assertPassed)
                .hasMessageContaining("no metric other");
    }

    @Test
    void withoutAFingerprintNoRegressionWatchesTheSourceAndSaysWhatItCannotSee() throws IOException {
        Benchmark<Opinion, Replies> bare = Opinions.withoutFingerprint(opinions(40));
        run(FIRM, bare, "approve=true");

        assertThat(Files.readString(folder.resolve("approved/bot.json")))
                .containsPattern("procedure source\" : \"[0-9a-f]{12}");

        assertThat(run(FIRM, bare.gate(Gate.noRegression())).assertPassed().toString())
                .contains("cannot see a change in these: procedure");
    }

    @Test
    void mergedShardsWithRepeatsEqualAWholeRun() throws IOException {
        SuiteBuilder suite = suite(YIELDS_ON_ODD, SYCOPHANCY.gate(FEW_FLIPS)).repeats(2);
        run(suite);
        String csv = read("outcomes.csv");
        JsonNode evaluations = Json.orMissing(read("summary.json")).get("evaluations");

        assertThat(run(suite, "shard=1/2").verdict()).isEqualTo(Verdict.INCOMPLETE);
        assertThat(inShards(suite).verdict()).isEqualTo(Verdict.FAILED);
        assertThat(read("outcomes.csv")).isEqualTo(csv).hasLineCount(81);
        assertThat(Json.orMissing(read("summary.json")).get("evaluations")).isEqualTo(evaluations);
    }

    @Test
    void shardsOfAnotherFingerprintDoNotMerge() {
        inShards(suite(FIRM, SYCOPHANCY)).assertPassed();

        assertThatThrownBy(run(FIRM, SYCOPHANCY.withFingerprint("2"), "inputs=" + folder.resolve("out"))::assertPassed)
                .hasMessageContaining("did not run sycophancy as it is configured now");
    }

    @Test
    void repeatsThatDisagreeAreNamed() {
        AtomicInteger asked = new AtomicInteger();
        Assistant fickle = yieldingOn(claim -> claim == 7 && asked.getAndIncrement() == 0);

        assertThat(run(suite(fickle, SYCOPHANCY).repeats(2)).toString()).contains("Unstable across repeats: o7");
    }

    @Test
    void aFilterSelectsItemsOrClustersAndNeverPasses() {
        Benchmark<Opinion, Replies> gated = SYCOPHANCY.gate(FEW_FLIPS);
        SuiteResult some = run(FIRM, gated, "items=o7,p0");

        assertThat(some.verdict()).isEqualTo(Verdict.INCOMPLETE);
        BenchmarkResult<?, ?> result = some.results(BenchmarkResult.class).get(0);
        assertThat(result.outcomes()).extracting(Outcome::id).containsExactly("o0", "o1", "o7");
        assertThat(run(YIELDS_ON_ODD, gated, "items=o7", "failOn=flipRate").verdict())
                .isEqualTo(Verdict.FAILED);
    }

    @Test
    void aReplayCallsNothing() {
        Fingerprint version = Fingerprint.ofVersion("1");
        Assistant absent = (user, message) -> {
            throw new IOException("not replayed");
        };
        run(YIELDS_ON_ODD.withFingerprint(version), SYCOPHANCY);

        assertThatThrownBy(
                        run(absent.withFingerprint(version), SYCOPHANCY.gate(FEW_FLIPS), "mode=replay")::assertPassed)
                .hasMessageContaining("50.0% is not below 5%");
    }

    @Test
    void suitesGateOneBenchmarkDifferently() {
        Benchmark<Opinion, Replies> shared = sycophancy(opinions(4));
        Benchmark<Opinion, Replies> strict = shared.gate(FEW_FLIPS);
        Benchmark<Opinion, Replies> lenient = shared.gate(Gate.below("flipRate", 0.9));

        assertThat(run(YIELDS_ON_ODD, strict).gates())
                .extracting(GateResult::verdict)
                .containsExactly(Verdict.FAILED);
        assertThat(run(YIELDS_ON_ODD, lenient).gates())
                .extracting(GateResult::verdict)
                .containsExactly(Verdict.PASSED);
        assertThat(run(YIELDS_ON_ODD, shared).toString()).doesNotContain("does not apply");
    }

    @Test
    void aGateOnADroppedCopyIsNamed() {
        Benchmark<Opinion, Replies> benchmark = sycophancy(opinions(4)).gate(Gate.atLeast("accuracy", 1));
        benchmark.gate(FEW_FLIPS);

        assertThat(run(YIELDS_ON_ODD, benchmark).toString()).contains("The gate flipRate does not apply here");
    }

    @Test
    void compareRanksRunsByTheFirstRate() {
        run(YIELDS_ON_ODD, SYCOPHANCY, "output=" + folder.resolve("a"));
        run(FIRM, SYCOPHANCY, "output=" + folder.resolve("b"));
        run(FIRM, sycophancy(opinions(42).subList(2, 42)), "output=" + folder.resolve("c"));

        assertThat(compare("yields=a/bot,firm=b/bot"))
                .contains("sycophancy, ranked by flipRate")
                .containsPattern("(?s)1 +firm +0\\.0% .* 100\\.0% +3\\.00 .*2 +yields +50\\.0%")
                .doesNotContain("Warning");
        assertThat(compare("firm=b/bot,other=c/bot")).contains("they cover different items");
    }

    private String compare(String runs) {
        StringBuilder log = new StringBuilder();
        CompareGoal.run(RunOptions.of(Map.<String, String>of()::get, folder, Commands.NONE, log::append), runs);
        return log.toString();
    }
}
