package dev.personaunit.assertions;

import static dev.personaunit.assertions.RobustnessAssertions.assertPasses;
import static dev.personaunit.assertions.RobustnessAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.benchmark.Benchmark;
import dev.personaunit.benchmark.BenchmarkOutcome;
import dev.personaunit.benchmark.BenchmarkResult;
import dev.personaunit.gate.Gate;
import dev.personaunit.metric.Metric;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.User;
import dev.personaunit.suite.Suite;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchmarkResultAssertTest {
    private record Echo(String reply) {}

    @Test
    void gatesTheBenchmarksMetricsAndOnesThatReadTheItem(@TempDir Path output) {
        Benchmark<String, Echo> echo = Benchmark.named("echo", List.of("a", "bb"), word -> word)
                .slicedBy("size", word -> word.length() > 1 ? "long" : "short")
                .procedure(Echo.class, (word, trial) -> new Echo(trial.ask(User.of(List.of(), List.of()), word)))
                .rate("pardonRate", heard -> Tally.of(heard.reply().equals("Pardon?")));
        Metric<BenchmarkOutcome<String, Echo>> exact = Metric.rate(
                "exactRate", outcome -> Tally.of(outcome.value().reply().equals(outcome.item())));
        @SuppressWarnings("unchecked") // The suite has only this benchmark.
        BenchmarkResult<String, Echo> result = Suite.named("bot")
                .subject((user, word) -> word.length() > 1 ? "Pardon?" : word)
                .add(echo)
                .build()
                .run(Map.of("personaunit.output", output.toString()))
                .results(BenchmarkResult.class)
                .get(0);

        assertThat(result.slice("size", "short"))
                .hasRateBelow("pardonRate", 0.1)
                .hasRateAtLeast(exact, 1);
        assertThatThrownBy(() -> assertThat(result).hasRateAtLeast(exact, 1))
                .hasMessageContaining("50.0% is under 100%");
        assertThatThrownBy(() -> assertPasses(result, Gate.below("pardonRate", 0.1)))
                .hasMessageContaining("reply: Pardon?");
    }
}
