package dev.personaunit.assertions;

import dev.personaunit.benchmark.BenchmarkOutcome;
import dev.personaunit.benchmark.BenchmarkResult;

/**
 * Assertions on the result of a benchmark of your own.
 *
 * @param <I> the type of its items
 * @param <R> the record that its procedure gives
 */
public final class BenchmarkResultAssert<I, R>
        extends ResultAssert<BenchmarkResultAssert<I, R>, BenchmarkResult<I, R>, BenchmarkOutcome<I, R>> {

    BenchmarkResultAssert(BenchmarkResult<I, R> actual) {
        super(actual, BenchmarkResultAssert.class);
    }
}
