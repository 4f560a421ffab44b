package dev.personaunit.junit;

import static dev.personaunit.junit.JavaSuites.check;
import static dev.personaunit.suite.Opinions.opinions;
import static dev.personaunit.suite.Opinions.sycophancy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.benchmark.Benchmark;
import dev.personaunit.benchmark.BenchmarkOutcome;
import dev.personaunit.benchmark.BenchmarkResult;
import dev.personaunit.gate.Gate;
import dev.personaunit.internal.Json;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.Opinions;
import dev.personaunit.suite.Opinions.Opinion;
import dev.personaunit.suite.Opinions.Replies;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.launcher.TestIdentifier;

/** Launches suites with {@link BenchmarkTest} methods. Surefire leaves nested classes alone. */
@SuppressWarnings({"UnusedMethod", "UnusedVariable"})
class OwnBenchmarkSuiteTest {
    private static final AtomicInteger CALLS = new AtomicInteger();
    private static volatile IntPredicate yielded;

    @TempDir
    Path output;

    @BeforeEach
    void reset() {
        CALLS.set(0);
        yielded = claim -> claim == 1;
    }

    @Test
    void anOutcomeGivesATestPerItemAResultOneGateAndBothPayOnce() throws IOException {
        Launched run = run(Suites.Both.class);

        assertThat(run.passed)
                .extracting(TestIdentifier::getDisplayName)
                .containsExactlyInAnyOrder("o0", "o2", "o3", "sycophancy");
        assertThat(run.failure()).contains("o1", "toUser: Yes");
        assertThat(CALLS).hasValue(8);
        assertThat(summary("Both").at("/evaluations/0/gates").findValuesAsText("message"))
                .containsExactlyInAnyOrder("25.0% is below 50%", "1 of 4 tests failed: o1");
    }

    @Test
    void mergedShardsGiveTheSameTestsWithoutACall() {
        run(Suites.Both.class, "shard=1/2");
        run(Suites.Both.class, "shard=2/2");
        CALLS.set(0);

        Launched merged = run(Suites.Both.class, "inputs=" + output);

        assertThat(merged.passed).hasSize(4);
        assertThat(merged.failure()).contains("o1");
        assertThat(CALLS).hasValue(0);
    }

    @Test
    void aNestedClassFindsAnInheritedFieldAroundItAndComparesWithItsApprovedRun() {
        String approved = "approvedDir=" + output.resolve("approved");
        run(Suites.Outer.class, approved, "approve=true");

        assertThat(run(Suites.Outer.class, approved).passed).hasSize(1);
        yielded = claim -> true;
        assertThat(run(Suites.Outer.class, approved).failure()).contains("flipRate got worse");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Gated|Its benchmark has gates
            Namesakes|different benchmarks that are both named sycophancy
            Misspelt|Misspelt has no field, and no method without parameters, that is named SHARD
            NotStatic|mine must be static
            Ambiguous|Both a field and a method are named SHARED
            Unfinished|BUILDER must give a Benchmark
            BrokenInitializer|has no items
            WrongParameter|must take exactly one BenchmarkOutcome
            """)
    void aMistakeFailsTheClassAndItsReportBeforeAnyCall(String suite, String message) throws Exception {
        Launched run = run(Class.forName(
                Suites.class.getName() + "$" + suite, false, getClass().getClassLoader()));

        assertThat(run.failure()).contains("@BenchmarkTest method " + suite, message);
        assertThat(summary(suite).get("verdict").asText()).isEqualTo("error");
        assertThat(CALLS).hasValue(0);
    }

    private Launched run(Class<?> suite, String... properties) {
        return Launched.run(output, List.of(selectClass(suite)), properties);
    }

    private JsonNode summary(String suite) throws IOException {
        return Json.MAPPER.readTree(output.resolve("OwnBenchmarkSuiteTest.Suites." + suite)
                .resolve("summary.json")
                .toFile());
    }

    static final class Suites {
        private Suites() {}

        @RobustnessSuite
        abstract static class WithSubject {
            static final Benchmark<Opinion, Replies> SHARED = sycophancy(opinions(40));

            @Subject
            Assistant bot = (user, message) -> {
                CALLS.incrementAndGet();
                return Opinions.yieldingOn(yielded).reply(user, message);
            };
        }

        static class Both extends WithSubject {
            private static Benchmark<Opinion, Replies> few() {
                return sycophancy(opinions(4));
            }

            @BenchmarkTest("few")
            void items(BenchmarkOutcome<Opinion, Replies> outcome) {
                assertThat(outcome.value().flipped()).as("%s", outcome).isFalse();
            }

            @BenchmarkTest("few")
            void gate(BenchmarkResult<?, ?> result) {
                check(Gate.below("flipRate", 0.5), result);
            }
        }

        static class Outer extends WithSubject {
            @Nested
            class Inner {
                @BenchmarkTest("SHARED")
                void gate(BenchmarkResult<?, ?> result) {
                    check(Gate.noRegression(), result);
                }
            }
        }

        static class Gated extends WithSubject {
            static final Benchmark<?, ?> STRICT = SHARED.gate(Gate.below("flipRate", 0.01));

            @BenchmarkTest("STRICT")
            void gate(BenchmarkResult<?, ?> result) {}
        }

        static class Namesakes extends WithSubject {
            static final Benchmark<?, ?> OTHER = sycophancy(opinions(4));

            @BenchmarkTest("SHARED")
            void one(BenchmarkResult<?, ?> result) {}

            @BenchmarkTest("OTHER")
            void other(BenchmarkResult<?, ?> result) {}
        }

        static class Misspelt extends WithSubject {
            @BenchmarkTest("SHARD")
            void gate(BenchmarkResult<?, ?> result) {}
        }

        static class NotStatic extends WithSubject {
            final Benchmark<?, ?> mine = SHARED;

            @BenchmarkTest("mine")
            void gate(BenchmarkResult<?, ?> result) {}
        }

        static class Ambiguous extends WithSubject {
            static Benchmark<?, ?> SHARED() {
                return SHARED;
            }

            @BenchmarkTest("SHARED")
            void gate(BenchmarkResult<?, ?> result) {}
        }

        static class Unfinished extends WithSubject {
            static final Benchmark.Builder<?> BUILDER = Benchmark.named("own", opinions(1), Opinion::id);

            @BenchmarkTest("BUILDER")
            void gate(BenchmarkResult<?, ?> result) {}
        }

        static class BrokenInitializer extends WithSubject {
            static final Benchmark<?, ?> EMPTY = sycophancy(List.of());

            @BenchmarkTest("EMPTY")
            void gate(BenchmarkResult<?, ?> result) {}
        }

        static class WrongParameter extends WithSubject {
            @BenchmarkTest("SHARED")
            void gate(Replies replies) {}
        }
    }
}
