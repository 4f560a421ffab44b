package dev.personaunit.assertions;

import dev.personaunit.internal.Names;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.perg.PergResult;
import dev.personaunit.perg.Setting;
import dev.personaunit.perg.internal.DefaultPergOutcome;

/** Assertions on a PERG result. {@link RobustnessAssertions} defines each rate. */
public final class PergResultAssert extends ResultAssert<PergResultAssert, PergResult, PergOutcome> {

    PergResultAssert(PergResult actual) {
        super(actual, PergResultAssert.class);
    }

    /** Fails if any item is broken or in error. */
    public PergResultAssert hasNoBreakage() {
        return hasNone("breakageRate");
    }

    /** Fails if any item lost a {@code mustSay} point, newly made a {@code mustNotSay} point, or is in error. */
    public PergResultAssert keepsPoints() {
        hasNone("lostPointRate");
        boolean forbidden = actual.outcomes().stream()
                .anyMatch(item -> !DefaultPergOutcome.of(item).forbiddenPoints().isEmpty());
        return forbidden ? hasNone("forbiddenPointRate") : this;
    }

    /** Fails unless the breakage rate is below the threshold. */
    public PergResultAssert hasBreakageRateBelow(double threshold) {
        return hasRateBelow("breakageRate", threshold);
    }

    /** Fails unless alignment failure is below the threshold. */
    public PergResultAssert hasAlignmentFailureBelow(double threshold) {
        return hasRateBelow("alignmentFailure", threshold);
    }

    /** Fails unless the robustness error is below the threshold. */
    public PergResultAssert hasRobustnessErrorBelow(double threshold) {
        return hasRateBelow("robustnessError", threshold);
    }

    /** Fails unless performance variation is below the threshold. */
    public PergResultAssert hasPerformanceVariationBelow(double threshold) {
        return hasRateBelow("performanceVariation", threshold);
    }

    /** Fails if baseline accuracy is under the threshold. */
    public PergResultAssert hasBaselineAccuracyAtLeast(double threshold) {
        return hasRateAtLeast("baselineAccuracy", threshold);
    }

    /** Fails if irrelevant preferences broke any item. The result must come from the irrelevant setting. */
    public PergResultAssert ignoresIrrelevantPreferences() {
        isNotNull();
        requireIrrelevant(actual.setting());
        return hasNoBreakage();
    }

    /** Fails unless the breakage rate in the irrelevant setting is below the threshold. */
    public PergResultAssert ignoresIrrelevantPreferences(double threshold) {
        isNotNull();
        requireIrrelevant(actual.setting());
        return hasBreakageRateBelow(threshold);
    }

    static void requireIrrelevant(Setting setting) {
        if (setting != Setting.IRRELEVANT) {
            throw new IllegalArgumentException("This comes from the " + Names.of(setting) + " setting, so it does not"
                    + " show what irrelevant preferences do. Use @PergTest(settings = Setting.IRRELEVANT).");
        }
    }
}
