package dev.personaunit.stats.internal;

import org.hipparchus.distribution.continuous.NormalDistribution;

/** How large a run must be for {@link SwapTest} to see a change. */
public final class SampleSize {

    private SampleSize() {}

    /**
     * Returns the denominator at which a rise from {@code rate} to {@code rate + change} is caught four times in five,
     * if every observation is drawn afresh in each run. Runs that agree more than that need fewer; observations that
     * cluster need more.
     *
     * @throws IllegalArgumentException unless the change is positive and both rates are from 0 to 1
     */
    public static long pairsToDetect(double rate, double change, int comparisons) {
        double risen = rate + change;
        if (!(rate >= 0 && change > 0 && risen <= 1)) {
            throw new IllegalArgumentException("A rate of " + rate + " cannot rise by " + change
                    + ": give a change above 0 that keeps the rate from 0 to 1");
        }
        // On single observations the swap test is McNemar's exact test, in which only the pairs that differ count.
        double differing = rate * (1 - risen) + risen * (1 - rate);
        double z = new NormalDistribution().inverseCumulativeProbability(1 - SwapTest.level(comparisons));
        double noise = z * Math.sqrt(differing) + SwapTest.POWER_QUANTILE * Math.sqrt(differing - change * change);
        // Solves change * n - 1 = noise * sqrt(n), where the 1 corrects for continuity.
        double root = (noise + Math.sqrt(noise * noise + 4 * change)) / (2 * change);
        return (long) Math.ceil(root * root);
    }
}
