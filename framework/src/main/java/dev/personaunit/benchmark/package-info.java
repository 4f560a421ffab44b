/** Benchmarks of your own design. Start at {@link dev.personaunit.benchmark.Benchmark}. */
@NullMarked
package dev.personaunit.benchmark;

import org.jspecify.annotations.NullMarked;
