package dev.personaunit.gate;

import dev.personaunit.gate.internal.RegressionGate;
import dev.personaunit.gate.internal.ThresholdGate;
import dev.personaunit.metric.Metric;
import dev.personaunit.metric.Result;
import dev.personaunit.metric.internal.MetricDefinition;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A rule on a result that can fail the build. Gates are immutable. Make one with the factories here; do not implement
 * this interface.
 */
public interface Gate {

    /** Passes when the metric is strictly below the threshold. A rate's threshold is from 0 to 1. */
    static Threshold below(String metric, double threshold) {
        return ThresholdGate.of(metric, null, true, threshold);
    }

    /** Passes when your own metric is strictly below the threshold. */
    static Threshold below(Metric<?> metric, double threshold) {
        return ThresholdGate.of(metric.name(), MetricDefinition.of(metric), true, threshold);
    }

    /** Passes when the metric equals or exceeds the threshold. */
    static Threshold atLeast(String metric, double threshold) {
        return ThresholdGate.of(metric, null, false, threshold);
    }

    /** Passes when your own metric equals or exceeds the threshold. */
    static Threshold atLeast(Metric<?> metric, double threshold) {
        return ThresholdGate.of(metric.name(), MetricDefinition.of(metric), false, threshold);
    }

    /**
     * Passes unless the result is worse than the approved run, beyond noise. For PERG it compares breakage, baseline
     * accuracy and, with a judge, robustness error; for MirageBench, over-inference and claims per reply. It also
     * compares the controls, such as refusals, by which those could improve as the assistant gets worse.
     *
     * @param alsoGuarding metrics of your own to compare as well
     */
    static Gate noRegression(Metric<?>... alsoGuarding) {
        return new RegressionGate(
                List.of(),
                Stream.of(alsoGuarding)
                        .<MetricDefinition<?>>map(MetricDefinition::of)
                        .toList(),
                Map.of());
    }

    /** The same rule on the items that have this value, such as {@code slice("category", "law")}, in any case or spacing. */
    Gate slice(String dimension, String value);

    /**
     * Applies the rule, and throws nothing if it does not hold. In a Java suite, a test that never looks at a failed
     * result fails.
     *
     * @throws IllegalArgumentException if the result lacks the metric or the slice, or the threshold is out of range
     */
    GateResult check(Result<?> result);

    /** A gate that holds a metric against a number. */
    interface Threshold extends Gate {

        /**
         * Holds the 95% interval's worse end against the threshold, in place of the estimate: the upper end for
         * {@code below}, and the lower for {@code atLeast}.
         */
        Threshold byUpperBound();

        @Override
        Threshold slice(String dimension, String value);
    }
}
