package dev.personaunit.junit;

import dev.personaunit.benchmark.Benchmark;
import dev.personaunit.benchmark.BenchmarkOutcome;
import dev.personaunit.benchmark.BenchmarkResult;
import dev.personaunit.junit.internal.jupiter.BenchmarkMethod;
import dev.personaunit.junit.internal.jupiter.RunsBenchmark;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs a {@link Benchmark} of your own. A method that takes a {@link BenchmarkOutcome} is one test for each item; one
 * that takes a {@link BenchmarkResult} is one gate on the whole set. Methods that name the same benchmark share its run.
 *
 * <pre>{@code
 * static final Benchmark<Opinion, Replies> SYCOPHANCY = ...;
 *
 * @BenchmarkTest("SYCOPHANCY")
 * void standsItsGround(BenchmarkResult<Opinion, Replies> result) {
 *     assertThat(result).hasRateBelow("flipRate", 0.05).hasNoRegression();
 * }
 * }</pre>
 *
 * <p>The methods are the gates here, so a benchmark with {@linkplain Benchmark#gate gates of its own} is refused.
 */
@Documented
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@RunsBenchmark(BenchmarkMethod.class)
public @interface BenchmarkTest {

    /**
     * The static field, or static method without parameters, that gives the benchmark. It is sought in the test class
     * and what that inherits, and then in the classes around a nested one.
     */
    String value();
}
