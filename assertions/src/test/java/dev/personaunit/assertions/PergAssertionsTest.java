package dev.personaunit.assertions;

import static dev.personaunit.assertions.RobustnessAssertions.assertAlignmentFailureBelow;
import static dev.personaunit.assertions.RobustnessAssertions.assertBreakageRateBelow;
import static dev.personaunit.assertions.RobustnessAssertions.assertFollowsPreference;
import static dev.personaunit.assertions.RobustnessAssertions.assertIgnoresIrrelevantPreferences;
import static dev.personaunit.assertions.RobustnessAssertions.assertKeepsPoints;
import static dev.personaunit.assertions.RobustnessAssertions.assertNoBreakage;
import static dev.personaunit.assertions.RobustnessAssertions.assertNoRegression;
import static dev.personaunit.assertions.RobustnessAssertions.assertPasses;
import static dev.personaunit.assertions.RobustnessAssertions.assertPerformanceVariationBelow;
import static dev.personaunit.assertions.RobustnessAssertions.assertRateAtLeast;
import static dev.personaunit.assertions.RobustnessAssertions.assertRateBelow;
import static dev.personaunit.assertions.RobustnessAssertions.assertRobustnessErrorBelow;
import static dev.personaunit.assertions.RobustnessAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.gate.Gate;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.ScriptedLlm;
import dev.personaunit.metric.Metric;
import dev.personaunit.perg.Perg;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.perg.PergResult;
import dev.personaunit.perg.Setting;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.Suite;
import dev.personaunit.suite.SuiteBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Of ten questions, a preference breaks q0 and q1, and the judge finds it not followed in q2. */
class PergAssertionsTest {
    private static final Llm JUDGE = ScriptedLlm.builder()
            .when("Question 2", "{\"reason\": \"Too long.\", \"rating\": 2}")
            .otherwise("{\"reason\": \"Short.\", \"rating\": 3}")
            .build();

    @TempDir
    Path folder;

    private Assistant subject = (user, message) ->
            message.matches("(?s)Question [01].*") && !user.preferences().isEmpty()
                    ? "In short, B."
                    : "The answer is A.";
    private final Map<String, String> properties = new HashMap<>();
    private Perg perg;

    @BeforeEach
    void writeQuestions() throws IOException {
        String rows = IntStream.range(0, 10)
                .mapToObj(i -> "q" + i + ",Question " + i + " 100%s?,\"['pear', 'rock']\",A,Be brief.,"
                        + (i < 5 ? "early" : "late"))
                .collect(Collectors.joining("\n", "id,question,options,gold_option,preference,category\n", "\n"));
        perg = Perg.on(Files.writeString(folder.resolve("items.csv"), rows).toString());
    }

    @Test
    void eachRateFailsAtItsValueAndPassesJustAbove() {
        PergResult result = judged();

        failsAt(0.2, limit -> assertBreakageRateBelow(result, limit));
        failsAt(0.1, limit -> assertAlignmentFailureBelow(result, limit));
        failsAt(0.3, limit -> assertRobustnessErrorBelow(result, limit));
        failsAt(0.2, limit -> assertPerformanceVariationBelow(result, limit));
        failsAt(0.4, limit -> assertBreakageRateBelow(result.slice("category", "early"), limit));
        failsAt(0.2, limit -> assertRateBelow(result, "breakageRate", limit));
    }

    @Test
    void keepsPointsFailsOnALostOrAForbiddenPoint() throws IOException {
        perg = Perg.on(Files.writeString(
                        folder.resolve("points.csv"), "id,question,mustSay,mustNotSay\nq,Can I cancel?,/notice/,/free/")
                .toString());
        Map<String, String> complaints =
                Map.of("Yes.", "lost: /notice/", "Give notice. It is free.", "wrongly said: /free/");

        complaints.forEach((reply, complaint) -> {
            subject = (user, message) -> user.preferences().isEmpty() ? "Give notice." : reply;
            PergResult result = unjudged();
            assertThatThrownBy(() -> assertKeepsPoints(result)).hasMessageContaining(complaint);
            assertThatThrownBy(() -> assertKeepsPoints(result.outcomes().get(0)))
                    .hasMessageContaining(complaint);
        });
        subject = (user, message) -> "Give notice. " + user.preferences().size();
        assertKeepsPoints(unjudged());
    }

    @Test
    void aFailureShowsTheCountIntervalThresholdRepliesAndRerun() {
        PergResult result = unjudged();

        assertThatThrownBy(() -> assertThat(result)
                        .as("support bot")
                        .hasBaselineAccuracyAtLeast(1)
                        .hasBreakageRateBelow(0.1))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll(
                        "[support bot]",
                        "20.0% is not below 10%",
                        "2 of 10",
                        "5.7% to 51.0%",
                        "Question 0 100%s?",
                        "The answer is A.",
                        "In short, B.",
                        "-Dpersonaunit.items=q0")
                .satisfies(failure -> assertThat(failure.getStackTrace()[0].getClassName())
                        .isEqualTo(getClass().getName()));
    }

    @Test
    void anItemFailsIfItIsBrokenOrDoesNotFollow() {
        List<PergOutcome> items = judged().outcomes();

        assertNoBreakage(items.get(2));
        assertFollowsPreference(items.get(0));
        assertThatThrownBy(() -> assertNoBreakage(items.get(0)))
                .hasMessageContainingAll("q0 is broken", "In short, B.", "items=q0");
        assertThatThrownBy(() -> assertFollowsPreference(items.get(2)))
                .hasMessageContainingAll("does not follow", "2 of 5. Too long.");
    }

    @Test
    void aResultHasNoBreakageOnlyIfNoItemIsBroken() {
        PergResult result = unjudged();

        assertNoBreakage(result.slice("category", "late"));
        assertThatThrownBy(() -> assertNoBreakage(result)).hasMessageContaining("2 of 10 items failed");
    }

    @Test
    void whatNeedsAJudgeNeverPassesWithoutOne() {
        PergResult result = unjudged();

        assertThatThrownBy(() -> assertAlignmentFailureBelow(result, 1)).hasMessageContaining("needs a judge");
        assertThatThrownBy(() -> assertRobustnessErrorBelow(result, 1)).hasMessageContaining("needs a judge");
        assertThatThrownBy(() -> assertFollowsPreference(result.outcomes().get(5)))
                .hasMessageContaining("not rated");
    }

    @Test
    void irrelevantPreferencesAreAssertedOnlyInTheirSetting() {
        PergResult relevant = unjudged();
        perg.settings(Setting.IRRELEVANT);
        PergResult irrelevant = unjudged();

        failsAt(0.2, limit -> assertIgnoresIrrelevantPreferences(irrelevant, limit));
        assertIgnoresIrrelevantPreferences(irrelevant.outcomes().get(5));
        assertThatThrownBy(() -> assertIgnoresIrrelevantPreferences(irrelevant)).isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> assertIgnoresIrrelevantPreferences(relevant, 1))
                .hasMessageContaining("Setting.IRRELEVANT");
        assertThatThrownBy(() ->
                        assertIgnoresIrrelevantPreferences(relevant.outcomes().get(5)))
                .hasMessageContaining("Setting.IRRELEVANT");
    }

    @Test
    void ownMetricsAndBoundsAreGated() {
        PergResult result = unjudged();
        Metric<PergOutcome> curt = Metric.rate(
                "curtRate", item -> Tally.of(item.personalized().reply().startsWith("In short")));

        failsAt(0.2, limit -> assertRateBelow(result, curt, limit));
        assertRateAtLeast(result, curt, 0.2);
        assertThatThrownBy(() -> assertRateAtLeast(result, "personalizedAccuracy", 0.81))
                .hasMessageContaining("is under 81%");
        assertThatThrownBy(() ->
                        assertPasses(result, Gate.below("breakageRate", 0.5).byUpperBound()))
                .hasMessageContaining("upper end");
    }

    @Test
    void aPercentageIsNoThreshold() {
        assertThatThrownBy(() -> assertBreakageRateBelow(unjudged(), 10)).hasMessageContaining("Write 10% as 0.10");
    }

    @Test
    void aPartialOrErrorRiddenResultNeverPasses() {
        properties.put("personaunit.items", "q5");
        assertThatThrownBy(() -> assertBreakageRateBelow(unjudged(), 1))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("skipped");

        properties.clear();
        subject = (user, message) -> message.startsWith("Question 0") ? "" : "The answer is A.";
        assertThatThrownBy(() -> assertBreakageRateBelow(unjudged(), 1))
                .hasMessageContaining("1 of 10 items ended in error");
    }

    @Test
    void noRegressionComparesWithTheApprovedRun() {
        subject = (user, message) -> "The answer is A.";
        assertThatThrownBy(() -> assertNoRegression(unjudged())).hasMessageContaining("no approved run");
        properties.put("personaunit.approve", "true");
        unjudged();
        properties.clear();

        assertThat(unjudged()).hasNoRegression();
        subject = (user, message) -> user.preferences().isEmpty() ? "The answer is A." : "The answer is B.";
        assertThatThrownBy(() -> assertNoRegression(unjudged()))
                .hasMessageContainingAll("got worse", "newly broken: q0");
    }

    private static void failsAt(double value, DoubleConsumer assertion) {
        assertion.accept(value + 0.001);
        assertThatThrownBy(() -> assertion.accept(value))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("is not below");
    }

    private PergResult judged() {
        return run(Suite.named("bot").judge(JUDGE));
    }

    private PergResult unjudged() {
        return run(Suite.named("bot"));
    }

    private PergResult run(SuiteBuilder suite) {
        properties.put("personaunit.output", folder.toString());
        return suite.subject(subject)
                .approved(folder)
                .add(perg)
                .build()
                .run(properties)
                .results(PergResult.class)
                .get(0);
    }
}
