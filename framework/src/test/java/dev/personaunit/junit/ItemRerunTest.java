package dev.personaunit.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.personaunit.gate.Gate;
import dev.personaunit.gate.internal.TestScope;
import dev.personaunit.metric.Metric;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.perg.PergResult;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rerun that a Java suite's failure prints. */
@SuppressWarnings({"UnusedMethod", "UnusedVariable"})
class ItemRerunTest {
    @TempDir
    Path output;

    static class SecondGate extends JavaSuites.WithSubject {
        @PergTest(dataset = JavaSuites.ITEMS)
        void gates(PergResult result) {
            JavaSuites.check(Gate.atLeast("baselineAccuracy", 0.5), result);
            JavaSuites.check(Gate.below("breakageRate", 0.1), result);
        }
    }

    static class OwnMetric extends JavaSuites.WithSubject {
        @PergTest(dataset = JavaSuites.ITEMS)
        void gate(PergResult result) {
            JavaSuites.check(
                    Gate.atLeast(Metric.<PergOutcome>rate("whole", item -> Tally.of(!item.isBroken())), 0.9), result);
        }
    }

    static class Loop extends JavaSuites.WithSubject {
        @PergTest(dataset = JavaSuites.ITEMS)
        void each(PergResult result) {
            result.outcomes()
                    .forEach(item -> assertThat(item.isBroken())
                            .as(TestScope.rerun(item.id()))
                            .isFalse());
        }
    }

    @ParameterizedTest
    @CsvSource({"SecondGate, breakageRate", "OwnMetric, whole", "Loop, breakageRate"})
    void failsOnABrokenItemAndPassesNothingOnAWholeOne(String name, String metric) throws ClassNotFoundException {
        Class<?> suite = Class.forName(getClass().getName() + "$" + name);
        assertThat(run(suite).failure()).contains("-Dpersonaunit.items=q2 -Dpersonaunit.failOn=" + metric);

        assertThat(run(suite, "items=q2", "failOn=" + metric).failure()).contains("q2");

        Launched whole = run(suite, "items=q1", "failOn=" + metric);
        assertThat(whole.failed).isEmpty();
        assertThat(whole.passed).isEmpty();
        assertThat(output.resolve("ItemRerunTest." + name + "/summary.json"))
                .content()
                .contains("\"incomplete\"");
    }

    @RobustnessSuite
    static class Changing {
        static volatile String brokenQuestion = "";

        @Subject
        Assistant bot = (user, message) ->
                message.contains(brokenQuestion) && !user.preferences().isEmpty() ? "Answer: B" : "Answer: A";

        @PergTest(dataset = JavaSuites.ITEMS)
        void gate(PergResult result) {
            JavaSuites.check(Gate.noRegression(), result);
        }
    }

    @Test
    void aRegressionGateBlamesOnlyAnItemThatIsWorseThanApproved() {
        String approved = "approvedDir=" + output.resolve("approved");
        Changing.brokenQuestion = "Question 2";
        run(Changing.class, approved, "approve=true");
        Changing.brokenQuestion = "Question";

        assertThat(run(Changing.class, approved, "items=q2,q3", "failOn=breakageRate")
                        .failure())
                .contains("Still at fault: q3\n");
    }

    private Launched run(Class<?> suite, String... properties) {
        return Launched.run(output, List.of(selectClass(suite)), properties);
    }
}
