package dev.personaunit.benchmark;

import dev.personaunit.metric.Result;

/**
 * All outcomes of a {@link Benchmark}, with their metrics. A test that only checks gates can take a
 * {@code BenchmarkResult<?, ?>}. PersonaUnit makes these; do not implement this interface.
 *
 * @param <I> the type of its items
 * @param <R> the record that its procedure gives
 */
public interface BenchmarkResult<I, R> extends Result<BenchmarkOutcome<I, R>> {
    @Override
    BenchmarkResult<I, R> slice(String dimension, String value);
}
