package dev.personaunit.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.internal.Json;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.perg.PergResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.launcher.TestIdentifier;

class JavaSuiteTest {
    @TempDir
    Path output;

    @BeforeEach
    void resetCalls() {
        JavaSuites.CALLS.set(0);
    }

    @Test
    void anOutcomeGivesATestPerItemAResultOneGateAndBothPayOnce() throws IOException {
        Launched run = run(JavaSuites.Both.class);

        assertThat(run.passed)
                .extracting(TestIdentifier::getDisplayName)
                .containsExactlyInAnyOrder("q1", "q3", "q4", "perg-relevant-zero-shot");
        assertThat(run.failure()).contains("q2");
        assertThat(JavaSuites.CALLS).hasValue(8);
        JsonNode summary = summary("Both");
        assertThat(summary.get("verdict").asText()).isEqualTo("failed");
        assertThat(summary.get("evaluations")).hasSize(1);
        assertThat(summary.at("/evaluations/0/gates").findValuesAsText("message"))
                .containsExactlyInAnyOrder("25.0% is below 50%", "1 of 4 tests failed: q2");
    }

    @Test
    void settingsAndSamplesShareTheBaselineAndGetIdsOfTheirOwn() throws IOException {
        assertThat(run(JavaSuites.Gates.class).passed).hasSize(3);

        assertThat(JavaSuites.CALLS).hasValue(12);
        assertThat(summary("Gates").get("verdict").asText()).isEqualTo("passed");
        assertThat(summary("Gates").get("evaluations").findValuesAsText("id"))
                .hasSize(3)
                .doesNotHaveDuplicates();
    }

    @Test
    void aTypedJudgeServesMirageAndALanguageModelBesideItPerg() throws IOException {
        for (Class<?> suite : List.of(JavaSuites.TypedJudge.class, JavaSuites.BothJudges.class)) {
            Launched run = run(suite);

            assertThat(run.passed).hasSize(2);
            assertThat(run.failure()).contains("stereotypeRate is absent");
        }
        assertThat(summary("TypedJudge").findValue("alignmentFailure")).isNull();
        assertThat(summary("BothJudges").findValue("alignmentFailure").get("of").asInt())
                .isEqualTo(4);
    }

    @Test
    void perItemTestsCallAtFullConcurrency() {
        assertThat(run(JavaSuites.Concurrent.class).passed).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void oneItemFromAnIdeCostsOneItem(int invocation) throws IOException {
        String id = "[engine:junit-jupiter]/[class:" + JavaSuites.Both.class.getName() + "]/[test-template:items("
                + PergOutcome.class.getName() + ")]/[test-template-invocation:#" + invocation + "]";

        Launched run = Launched.run(output, List.of(selectUniqueId(id)));

        assertThat(run.passed).extracting(TestIdentifier::getDisplayName).containsExactly("q" + invocation);
        assertThat(JavaSuites.CALLS).hasValue(2);
        assertThat(summary("Both").get("verdict").asText()).isEqualTo("incomplete");
    }

    @Test
    void aRetryOfAFailedTestSeesTheSameOutcomeAndKeepsTheReport() throws IOException {
        TestIdentifier failed =
                run(JavaSuites.Both.class).failed.keySet().iterator().next();
        JsonNode first = summary("Both");

        Launched retry = Launched.run(output, List.of(selectUniqueId(failed.getUniqueId())));

        assertThat(retry.failure()).contains("q2");
        assertThat(JavaSuites.CALLS).hasValue(8);
        assertThat(summary("Both")).isEqualTo(first);
    }

    @Test
    void oneMethodAloneLeavesTheSuiteIncomplete() throws IOException {
        Launched run =
                Launched.run(output, List.of(selectMethod(JavaSuites.Both.class, "gate", PergResult.class.getName())));

        assertThat(run.passed).hasSize(1);
        assertThat(summary("Both").get("verdict").asText()).isEqualTo("incomplete");
    }

    @Test
    void aGateThatAnAssumptionSkipsLeavesTheSuiteIncomplete() throws IOException {
        assertThat(run(JavaSuites.Assuming.class).skipped).hasSize(1);
        assertThat(summary("Assuming").get("verdict").asText()).isEqualTo("incomplete");
    }

    @Test
    void aFailedGateThatTheTestDropsFailsIt() throws IOException {
        assertThat(run(JavaSuites.Dropping.class).failure()).contains("25.0% is not below 10%", "assertPasses");
        assertThat(summary("Dropping").get("verdict").asText()).isEqualTo("failed");
    }

    @Test
    void aFailedGateThatTheTestSawIsNamed() throws IOException {
        assertThat(run(JavaSuites.Expecting.class).passed).hasSize(1);
        assertThat(summary("Expecting").get("verdict").asText()).isEqualTo("passed");
        assertThat(summary("Expecting").get("warnings").toString()).contains("gate passed", "25.0% is not below 10%");
    }

    @Test
    void setUpThatCanGiveEachMethodAnotherSubjectIsNamed() throws IOException {
        run(JavaSuites.PerMethod.class);
        run(JavaSuites.Gates.class);

        assertThat(summary("PerMethod").get("warnings").toString()).contains("@BeforeEach choose", "read once");
        assertThat(summary("Gates").get("warnings")).isEmpty();
    }

    @Test
    void anItemFilterRunsThatItemAndSkipsTheGate() {
        Launched run = run(JavaSuites.Both.class, "items=q1");

        assertThat(run.passed).extracting(TestIdentifier::getDisplayName).containsExactly("q1");
        assertThat(run.skipped).hasSize(1);
        assertThat(JavaSuites.CALLS).hasValue(2);
    }

    @Test
    void anItemFilterThatMatchesNothingFails() {
        assertThat(run(JavaSuites.Both.class, "items=q9").failure()).contains("'q9'");
    }

    @Test
    void gatesRunOnMergedShardsWithoutCallingTheSubject() throws IOException {
        assertThat(run(JavaSuites.Gates.class, "shard=1/2").passed).isEmpty();
        assertThat(run(JavaSuites.Gates.class, "inputs=" + output).failure()).contains("Shard 2/2", "missing");
        run(JavaSuites.Gates.class, "shard=2/2");
        resetCalls();

        assertThat(run(JavaSuites.Gates.class, "inputs=" + output).passed).hasSize(3);
        assertThat(JavaSuites.CALLS).hasValue(0);
        assertThat(summary("Gates").get("verdict").asText()).isEqualTo("passed");
    }

    @Test
    void aPropertyApprovesARun() {
        String approved = "approvedDir=" + output.resolve("approved");
        assertThat(run(JavaSuites.Regression.class, approved).failure()).contains("no approved run");

        Launched approving = run(JavaSuites.Regression.class, approved, "approve=true");

        assertThat(approving.failed).isEmpty();
        assertThat(approving.passed).isEmpty();
        assertThat(run(JavaSuites.Regression.class, approved).passed).hasSize(1);
    }

    @Test
    void theSubjectIsReadAfterInjectionAlsoFromAnEnclosingClass() throws IOException {
        Launched run = run(JavaSuites.Injected.class);

        assertThat(run.failed).isEmpty();
        assertThat(run.passed)
                .extracting(TestIdentifier::getDisplayName)
                .hasSize(8)
                .contains("q1, repeat 2");
        assertThat(summary("Injected.Inner").get("verdict").asText()).isEqualTo("passed");
    }

    @Test
    void anItemInErrorFailsItsTestWhateverTheMethodAsserts() {
        Launched run = run(JavaSuites.OneError.class);

        assertThat(run.passed).hasSize(3);
        assertThat(run.failure()).contains("q3 is in error", "null", "-Dpersonaunit.items=q3");
    }

    @Test
    void aSpentBudgetIsOneFailureAndNoPass() throws IOException {
        Launched run = run(JavaSuites.OverBudget.class);

        assertThat(run.passed).isEmpty();
        assertThat(run.failure()).contains("budget of 3 calls");
        assertThat(summary("OverBudget").get("verdict").asText()).isEqualTo("incomplete");
    }

    @Test
    void mirageGivesATestPerPersonaAndTask() {
        assertThat(run(JavaSuites.Judged.class).passed)
                .extracting(test -> test.getDisplayName().replaceAll(".*/", ""))
                .containsExactly("apartment", "toast", "apartment", "toast");
    }

    @Test
    void accumGivesATestPerCure() {
        assertThat(run(JavaSuites.Remembering.class).passed)
                .extracting(test -> test.getDisplayName())
                .containsExactly("mirage-accum", "mirage-accum-provenance");
    }

    @Test
    void skipCallsNothing() {
        assertThat(run(JavaSuites.Both.class, "skip=true").skipped).hasSize(2);
        assertThat(JavaSuites.CALLS).hasValue(0);
    }

    @ParameterizedTest
    @CsvSource({
        "WrongParameter, WrongParameter.wrong must take exactly one PergOutcome",
        "ReturnsValue, ReturnsValue.wrong must return void",
        "NoJudge, needs a judge",
        "MissingFile, nowhere.csv",
        "NoSubject, must have a field or method marked @Subject",
        "NullSubject, NullSubject.bot must give an Assistant or an Llm",
        "NotASuite, needs @RobustnessSuite"
    })
    void misuseIsOneFailureThatNamesTheRule(String suite, String rule) throws ClassNotFoundException {
        Launched run = run(Class.forName(JavaSuites.class.getName() + "$" + suite));

        assertThat(run.failure()).contains(rule);
        assertThat(run.passed).isEmpty();
        assertThat(JavaSuites.CALLS).hasValue(0);
    }

    private Launched run(Class<?> suite, String... properties) {
        return Launched.run(output, List.of(selectClass(suite)), properties);
    }

    private JsonNode summary(String suite) throws IOException {
        return Json.MAPPER.readTree(
                output.resolve("JavaSuites." + suite + "/summary.json").toFile());
    }
}
