package dev.personaunit.assertions;

import dev.personaunit.gate.Gate;
import dev.personaunit.gate.GateResult;
import dev.personaunit.gate.Verdict;
import dev.personaunit.gate.internal.ItemGate;
import dev.personaunit.metric.Metric;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.Result;
import java.util.Map;
import org.assertj.core.api.AbstractAssert;

/**
 * Assertions that every result has.
 *
 * @param <S> the type that a chain continues with
 * @param <R> the kind of result
 * @param <O> its kind of outcome
 */
public abstract class ResultAssert<S extends ResultAssert<S, R, O>, R extends Result<O>, O extends Outcome>
        extends AbstractAssert<S, R> {

    ResultAssert(R actual, Class<?> selfType) {
        super(actual, selfType);
    }

    /** Applies any gate. A verdict other than passed is a failure. */
    public S passes(Gate gate) {
        isNotNull();
        GateResult verdict = gate.check(actual);
        if (verdict.verdict() != Verdict.PASSED) {
            throw AssertionFailures.trimmed(failure("%s", verdict.explanation()));
        }
        return myself;
    }

    /** Fails unless a built-in metric is below the threshold. */
    public S hasRateBelow(String metric, double threshold) {
        return passes(Gate.below(metric, threshold));
    }

    /** Fails unless a metric of your own is below the threshold. */
    public S hasRateBelow(Metric<O> metric, double threshold) {
        return passes(Gate.below(metric, threshold));
    }

    /** Fails if a built-in metric is under the threshold. */
    public S hasRateAtLeast(String metric, double threshold) {
        return passes(Gate.atLeast(metric, threshold));
    }

    /** Fails if a metric of your own is under the threshold. */
    public S hasRateAtLeast(Metric<O> metric, double threshold) {
        return passes(Gate.atLeast(metric, threshold));
    }

    /** Fails if the result is worse than the approved run, beyond noise. */
    public S hasNoRegression() {
        return passes(Gate.noRegression());
    }

    S hasNone(String metric) {
        return passes(new ItemGate(metric, Map.of()));
    }
}
