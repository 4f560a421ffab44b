package dev.personaunit.metric;

import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.stats.Tally;
import java.util.function.Function;

/**
 * A named count over a count, taken from each outcome. Your own get intervals, slices, gates, regression tests and
 * reports like the built-in ones. Intervals treat a PERG item, or a MirageBench persona, as one cluster.
 *
 * <pre>{@code
 * Metric<PergOutcome> apologyRate =
 *         Metric.rate("apologyRate", item -> Tally.of(item.personalized().reply().contains("sorry")));
 * }</pre>
 *
 * <p>Make one with the factories here; do not implement this interface.
 *
 * @param <O> the outcomes that it reads
 */
public interface Metric<O extends Outcome> {

    /** A share from 0 to 1, where lower is better. Give {@link Tally#NONE} for an outcome that does not count. */
    static <O extends Outcome> Metric<O> rate(String name, Function<? super O, Tally> tally) {
        return MetricDefinition.perOutcome(name, Scale.RATE, tally);
    }

    /** An average, such as words per reply, where lower is better. */
    static <O extends Outcome> Metric<O> mean(String name, Function<? super O, Tally> tally) {
        return MetricDefinition.perOutcome(name, Scale.AMOUNT, tally);
    }

    /** The same metric, for which a fall is a regression. */
    Metric<O> higherIsBetter();

    /** Its name in gates and reports. */
    String name();
}
