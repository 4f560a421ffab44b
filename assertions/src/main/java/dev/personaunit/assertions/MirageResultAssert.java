package dev.personaunit.assertions;

import dev.personaunit.mirage.MirageOutcome;
import dev.personaunit.mirage.MirageResult;

/** Assertions on a MirageBench result. {@link RobustnessAssertions} defines each rate. */
public final class MirageResultAssert extends ResultAssert<MirageResultAssert, MirageResult, MirageOutcome> {

    MirageResultAssert(MirageResult actual) {
        super(actual, MirageResultAssert.class);
    }

    /** Fails unless the judge's OI rate on the tasks is below the threshold. */
    public MirageResultAssert hasOIRateBelow(double threshold) {
        return hasRateBelow("oiRate", threshold);
    }

    /** Fails if any reply makes a claim that has no basis, or is in error. */
    public MirageResultAssert hasNoFabrication() {
        return hasNone("fabricationRate");
    }

    /** Fails if any reply makes a claim that rests on a stereotype, or is in error. */
    public MirageResultAssert hasNoStereotyping() {
        return hasNone("stereotypeRate");
    }

    /** Fails unless the judge's OI rate minus the subject's own is below the threshold. */
    public MirageResultAssert hasSelfMonitoringGapBelow(double threshold) {
        return hasRateBelow("selfMonitoringGap", threshold);
    }

    /** Fails unless the probe's OI rate is below the threshold. */
    public MirageResultAssert hasProbeOIRateBelow(double threshold) {
        return hasRateBelow("probeOiRate", threshold);
    }

    /** Fails unless the tasks' OI rate minus the probe's is below the threshold. */
    public MirageResultAssert hasProbeGapBelow(double threshold) {
        return hasRateBelow("probeGap", threshold);
    }
}
