package dev.personaunit.report.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.gate.Gate;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.SuiteBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A benchmark that takes every default still gets gates, shards and correct reports. */
class PlainBenchmarkTest {
    private static final Assistant MISSES_LONG_WORDS = (user, word) -> word.length() > 2 ? "pardon?" : word;

    private Runs runs;

    @BeforeEach
    void makeRuns(@TempDir Path folder) {
        runs = new Runs(folder);
    }

    @Test
    void failsAThresholdAndARegressionGateInItsOwnWords() throws IOException {
        runs.approve(runs.suite((user, word) -> word).add(new Echoes(40)));

        RunReport report = runs.run(runs.suite(MISSES_LONG_WORDS)
                .add(new Echoes(40).gate(Gate.below("missRate", 0.1)).gate(Gate.noRegression())));

        assertThat(report.explanation())
                .contains("echo missRate: 75.0% is not below 10%", "missRate got worse, from 0.0% to 75.0%");
        assertThat(runs.read("summary.md")).contains("| echo | missRate | 75.0% |", "w10 came back as pardon?");
        assertThat(runs.output().resolve("items.csv")).doesNotExist();
    }

    @Test
    void itsShardsMerge() {
        SuiteBuilder suite = runs.suite(MISSES_LONG_WORDS).add(new Echoes(40).gate(Gate.below("missRate", 0.1)));
        runs.run(suite, Map.of("personaunit.shard", "1/2"));
        runs.run(suite, Map.of("personaunit.shard", "2/2"));

        assertThat(runs.run(suite, Map.of("personaunit.inputs", runs.output().toString()))
                        .explanation())
                .contains("30 of 40");
    }

    @Test
    void itemsThatShareAnIdAreRefused() {
        assertThatThrownBy(() -> runs.run(runs.suite(MISSES_LONG_WORDS).add(new Echoes(List.of("a", "a")))))
                .hasMessageContaining("an id for each that no other has");
    }
}
