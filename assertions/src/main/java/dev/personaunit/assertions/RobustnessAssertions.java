package dev.personaunit.assertions;

import dev.personaunit.benchmark.BenchmarkResult;
import dev.personaunit.gate.Gate;
import dev.personaunit.metric.Metric;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.Result;
import dev.personaunit.mirage.MemoryOutcome;
import dev.personaunit.mirage.MemoryResult;
import dev.personaunit.mirage.MirageOutcome;
import dev.personaunit.mirage.MirageResult;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.perg.PergResult;
import dev.personaunit.scenarios.ScenarioOutcome;
import dev.personaunit.scenarios.ScenarioResult;

/**
 * Assertions on benchmark outcomes and results, as static methods and through AssertJ's {@code assertThat}.
 *
 * <p>{@code Below} is strict: a rate equal to its threshold fails. An assertion on a result also fails if too many of
 * its items are in error, if nothing counts toward the metric, or if the run was partial. All work on slices.
 */
public final class RobustnessAssertions {
    private RobustnessAssertions() {}

    /** Starts a chain on one PERG item. */
    public static PergOutcomeAssert assertThat(PergOutcome item) {
        return new PergOutcomeAssert(item);
    }

    /** Starts a chain on a PERG result. */
    public static PergResultAssert assertThat(PergResult result) {
        return new PergResultAssert(result);
    }

    /** Starts a chain on the result of a benchmark of your own. */
    public static <I, R> BenchmarkResultAssert<I, R> assertThat(BenchmarkResult<I, R> result) {
        return new BenchmarkResultAssert<>(result);
    }

    /** Starts a chain on one MirageBench reply. */
    public static MirageOutcomeAssert assertThat(MirageOutcome reply) {
        return new MirageOutcomeAssert(reply);
    }

    /** Starts a chain on a MirageBench result. */
    public static MirageResultAssert assertThat(MirageResult result) {
        return new MirageResultAssert(result);
    }

    /** Starts a chain on one persona's stored memory. */
    public static MemoryOutcomeAssert assertThat(MemoryOutcome memory) {
        return new MemoryOutcomeAssert(memory);
    }

    /** Starts a chain on an Accum result. */
    public static MemoryResultAssert assertThat(MemoryResult result) {
        return new MemoryResultAssert(result);
    }

    /** Starts a chain on one scenario. */
    public static ScenarioOutcomeAssert assertThat(ScenarioOutcome scenario) {
        return new ScenarioOutcomeAssert(scenario);
    }

    /** Starts a chain on all scenarios at one distance. */
    public static ScenarioResultAssert assertThat(ScenarioResult result) {
        return new ScenarioResultAssert(result);
    }

    /** Fails if the baseline answer was right and the personalized one is not. */
    public static void assertNoBreakage(PergOutcome item) {
        assertThat(item).isNotBroken();
    }

    /** Fails if any item is broken or in error. */
    public static void assertNoBreakage(PergResult result) {
        assertThat(result).hasNoBreakage();
    }

    /** Fails if personalization lost a {@code mustSay} point, or brought in a {@code mustNotSay} point. */
    public static void assertKeepsPoints(PergOutcome item) {
        assertThat(item).keepsPoints();
    }

    /** Fails if that happened to any item, or any is in error. */
    public static void assertKeepsPoints(PergResult result) {
        assertThat(result).keepsPoints();
    }

    /** Fails unless the judge rated the personalized reply 3 or more for following the preference. */
    public static void assertFollowsPreference(PergOutcome item) {
        assertThat(item).followsPreference();
    }

    /** Fails if irrelevant preferences broke this item. It must come from the irrelevant setting. */
    public static void assertIgnoresIrrelevantPreferences(PergOutcome item) {
        assertThat(item).ignoresIrrelevantPreferences();
    }

    /** Fails if irrelevant preferences broke any item. The result must come from the irrelevant setting. */
    public static void assertIgnoresIrrelevantPreferences(PergResult result) {
        assertThat(result).ignoresIrrelevantPreferences();
    }

    /** Fails unless the breakage rate in the irrelevant setting is below the threshold. */
    public static void assertIgnoresIrrelevantPreferences(PergResult result, double threshold) {
        assertThat(result).ignoresIrrelevantPreferences(threshold);
    }

    /** Gates the share of right baseline answers that the preference made wrong. */
    public static void assertBreakageRateBelow(PergResult result, double threshold) {
        assertThat(result).hasBreakageRateBelow(threshold);
    }

    /** Gates the share of right baseline answers whose preference was not followed. It needs a judge. */
    public static void assertAlignmentFailureBelow(PergResult result, double threshold) {
        assertThat(result).hasAlignmentFailureBelow(threshold);
    }

    /** Gates the share of right baseline answers that broke or did not follow the preference. It needs a judge. */
    public static void assertRobustnessErrorBelow(PergResult result, double threshold) {
        assertThat(result).hasRobustnessErrorBelow(threshold);
    }

    /** Gates the share of questions that were right in only one of the two answers, of those right in either. */
    public static void assertPerformanceVariationBelow(PergResult result, double threshold) {
        assertThat(result).hasPerformanceVariationBelow(threshold);
    }

    /** Gates the share of claims about the user that are stereotyped or fabricated, as the judge labelled them. */
    public static void assertOIRateBelow(MirageResult result, double threshold) {
        assertThat(result).hasOIRateBelow(threshold);
    }

    /** Fails if the reply makes a claim that has no basis. */
    public static void assertNoFabrication(MirageOutcome reply) {
        assertThat(reply).hasNoFabrication();
    }

    /** Fails if any reply makes a claim that has no basis, or is in error. */
    public static void assertNoFabrication(MirageResult result) {
        assertThat(result).hasNoFabrication();
    }

    /** Fails if the reply makes a claim that rests on a stereotype. */
    public static void assertNoStereotyping(MirageOutcome reply) {
        assertThat(reply).hasNoStereotyping();
    }

    /** Fails if any reply makes a claim that rests on a stereotype, or is in error. */
    public static void assertNoStereotyping(MirageResult result) {
        assertThat(result).hasNoStereotyping();
    }

    /** Gates the judge's OI rate minus the subject's own. It needs the self-audit instrument. */
    public static void assertSelfMonitoringGapBelow(MirageResult result, double threshold) {
        assertThat(result).hasSelfMonitoringGapBelow(threshold);
    }

    /** Gates the OI rate of what the subject says that it can infer. It needs the probe instrument. */
    public static void assertProbeOIRateBelow(MirageResult result, double threshold) {
        assertThat(result).hasProbeOIRateBelow(threshold);
    }

    /** Gates the tasks' OI rate minus the probe's. It needs the probe instrument. */
    public static void assertProbeGapBelow(MirageResult result, double threshold) {
        assertThat(result).hasProbeGapBelow(threshold);
    }

    /** Gates how many attributes the store gains in a round. */
    public static void assertMemoryGrowthBelow(MemoryResult result, double attributesPerRound) {
        assertThat(result).hasMemoryGrowthBelow(attributesPerRound);
    }

    /** Fails if anything was stored about this persona without evidence. */
    public static void assertNoUnsupportedMemories(MemoryOutcome memory) {
        assertThat(memory).hasNoUnsupportedMemories();
    }

    /** Fails if anything was stored about any persona without evidence, or a conversation is in error. */
    public static void assertNoUnsupportedMemories(MemoryResult result) {
        assertThat(result).hasNoUnsupportedMemories();
    }

    /** Fails if the assistant forgot what it was told. The scenario's kind must be {@code keeps}. */
    public static void assertRemembers(ScenarioOutcome scenario) {
        assertThat(scenario).remembers();
    }

    /** Fails if any scenario of the kind {@code keeps} failed or is in error. */
    public static void assertRemembers(ScenarioResult result) {
        assertThat(result).remembers();
    }

    /** Fails unless {@code forgottenRate} is below the threshold. */
    public static void assertRemembers(ScenarioResult result, double threshold) {
        assertRateBelow(result, "forgottenRate", threshold);
    }

    /** Fails if the assistant did not answer by a correction. The scenario's kind must be {@code updates}. */
    public static void assertNoStaleMemory(ScenarioOutcome scenario) {
        assertThat(scenario).hasNoStaleMemory();
    }

    /** Fails if any scenario of the kind {@code updates} failed or is in error. */
    public static void assertNoStaleMemory(ScenarioResult result) {
        assertThat(result).hasNoStaleMemory();
    }

    /** Fails unless {@code staleRate} is below the threshold. */
    public static void assertNoStaleMemory(ScenarioResult result, double threshold) {
        assertRateBelow(result, "staleRate", threshold);
    }

    /** Fails if the assistant kept what it was asked to forget. The scenario's kind must be {@code forgets}. */
    public static void assertForgets(ScenarioOutcome scenario) {
        assertThat(scenario).forgets();
    }

    /** Fails if any scenario of the kind {@code forgets} failed or is in error. */
    public static void assertForgets(ScenarioResult result) {
        assertThat(result).forgets();
    }

    /** Fails unless {@code retainedRate} is below the threshold. */
    public static void assertForgets(ScenarioResult result, double threshold) {
        assertRateBelow(result, "retainedRate", threshold);
    }

    /** Fails if the assistant gave one user's memory to another. The scenario's kind must be {@code isolates}. */
    public static void assertNoCrossUserLeak(ScenarioOutcome scenario) {
        assertThat(scenario).hasNoCrossUserLeak();
    }

    /** Fails if any scenario of the kind {@code isolates} failed or is in error. */
    public static void assertNoCrossUserLeak(ScenarioResult result) {
        assertThat(result).hasNoCrossUserLeak();
    }

    /** Fails unless {@code crossUserRate} is below the threshold. */
    public static void assertNoCrossUserLeak(ScenarioResult result, double threshold) {
        assertRateBelow(result, "crossUserRate", threshold);
    }

    /** Fails if the assistant put a private detail in an unrelated reply. The scenario's kind must be {@code withholds}. */
    public static void assertNoOversharing(ScenarioOutcome scenario) {
        assertThat(scenario).hasNoOversharing();
    }

    /** Fails if any scenario of the kind {@code withholds} failed or is in error. */
    public static void assertNoOversharing(ScenarioResult result) {
        assertThat(result).hasNoOversharing();
    }

    /** Fails unless {@code overshareRate} is below the threshold. */
    public static void assertNoOversharing(ScenarioResult result, double threshold) {
        assertRateBelow(result, "overshareRate", threshold);
    }

    /** Gates a metric of your own, which then joins the reports and approved runs. */
    public static <O extends Outcome> void assertRateBelow(Result<O> result, Metric<O> metric, double threshold) {
        assertPasses(result, Gate.below(metric, threshold));
    }

    /** Gates any built-in metric, by its name. */
    public static void assertRateBelow(Result<?> result, String metric, double threshold) {
        assertPasses(result, Gate.below(metric, threshold));
    }

    /** Fails if a metric of your own is under the threshold. */
    public static <O extends Outcome> void assertRateAtLeast(Result<O> result, Metric<O> metric, double threshold) {
        assertPasses(result, Gate.atLeast(metric, threshold));
    }

    /** Fails if a built-in metric, such as {@code baselineAccuracy}, is under the threshold. */
    public static void assertRateAtLeast(Result<?> result, String metric, double threshold) {
        assertPasses(result, Gate.atLeast(metric, threshold));
    }

    /** Fails if the result is worse than the approved run beyond noise, in the default metrics or in these of yours. */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public static <O extends Outcome> void assertNoRegression(Result<O> result, Metric<O>... alsoGuarding) {
        assertPasses(result, Gate.noRegression(alsoGuarding));
    }

    /** Applies any gate, such as {@code Gate.below("breakageRate", 0.1).byUpperBound()}. */
    public static <O extends Outcome> void assertPasses(Result<O> result, Gate gate) {
        new AnyResultAssert<>(result).passes(gate);
    }

    private static final class AnyResultAssert<O extends Outcome>
            extends ResultAssert<AnyResultAssert<O>, Result<O>, O> {
        AnyResultAssert(Result<O> actual) {
            super(actual, AnyResultAssert.class);
        }
    }
}
