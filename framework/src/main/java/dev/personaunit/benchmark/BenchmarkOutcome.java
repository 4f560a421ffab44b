package dev.personaunit.benchmark;

import dev.personaunit.metric.Outcome;

/**
 * What a {@link Benchmark}'s procedure found on one item. Its {@code toString} shows the item and the record.
 * PersonaUnit makes these; do not implement this interface.
 *
 * @param <I> the type of the item
 * @param <R> the record that the procedure gives
 */
public interface BenchmarkOutcome<I, R> extends Outcome {
    /** The item. */
    I item();

    /** The record that the procedure gave. */
    R value();
}
