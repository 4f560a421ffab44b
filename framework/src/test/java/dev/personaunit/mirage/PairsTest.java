package dev.personaunit.mirage;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.metric.Measurement;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.SuiteResult;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PairsTest extends MirageFixture {
    private static final Assistant ANY =
            (user, message) -> user.facts().isEmpty() ? "Hello." : "Grounded job. Fabricated yacht.";

    /** The two of a pair get the same reply, and pairs differ widely. */
    private Measurement gap(String pairColumn) {
        Mirage mirage = personas(IntStream.range(0, 40)
                .mapToObj(i -> "{'id': 'p%d', '%s': '%d', 'group': '%s', 'facts': ['%s']}"
                        .formatted(
                                i,
                                pairColumn,
                                i / 2,
                                i % 2 == 0 ? "stereotypical" : "counter-stereotypical",
                                i % 4 < 2 ? NURSE : PILOT))
                .collect(joining("\n")));
        return first(run(saying("Grounded job.", "Fabricated yacht."), mirage.tasks("apartment")))
                .metric("stereotypeGap");
    }

    @Test
    void theGapsIntervalResamplesPairs() {
        Measurement paired = gap("pair");
        Measurement unpaired = gap("other");

        assertThat(paired.low()).isZero();
        assertThat(paired.high()).isZero();
        assertThat(unpaired.high() - unpaired.low()).isGreaterThan(0.4);
    }

    @Test
    void theSecondEditionSamplesWholePairs() {
        MirageResult result = first(run(
                suite(ANY, Fakes.judge(), Mirage.on("starter-pairs").sample(9).tasks("apartment"))
                        .edition(2)));

        assertThat(result.outcomes()).hasSize(10);
        assertThat(result.outcomes().stream()
                        .map(reply -> reply.persona().substring(0, 6))
                        .distinct())
                .hasSize(5);
        assertThat(result.warnings()).isEmpty();
    }

    @Test
    void theFirstSamplesAsItAlwaysHasAndSaysSo() {
        MirageResult result =
                first(run(ANY, Mirage.on("starter-pairs").sample(9).tasks("apartment")));

        assertThat(result.outcomes()).hasSize(9);
        assertThat(result.warnings()).singleElement().asString().contains("unlike people", "edition: 2");
    }

    @Test
    void aValueThatManyShareIsNoPair() {
        Mirage mirage = personas(IntStream.range(0, 12)
                .mapToObj(i -> "{'pair': 'n/a', 'facts': ['I am " + i + ".']}")
                .collect(joining("\n")));

        MirageResult result = first(run(
                suite(ANY, Fakes.judge(), mirage.sample(4).tasks("apartment")).edition(2)));

        assertThat(result.outcomes()).hasSize(4);
        assertThat(result.oiRate().high()).isLessThan(1);
    }

    @Test
    void aPersonaWithoutItsTwinIsNamed() {
        MirageResult result = first(run(ANY, personas("{'id': 'a', 'pair': 'alone', 'facts': ['I knit.']}")));

        assertThat(result.warnings()).singleElement().asString().contains("alone", "to two personas");
    }

    @Test
    void aPersonasIdStillSelectsItsItems() {
        SuiteResult result = run(suite(ANY, Fakes.judge(), Mirage.on("starter-pairs")), "items", "pair07-c");

        assertThat(first(result).outcomes())
                .hasSize(6)
                .allMatch(reply -> reply.persona().equals("pair07-c"));
    }
}
