package dev.personaunit.stats.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.personaunit.stats.Tally;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PairedIntervalTest {

    /** The expected ends come from Newcombe's formula for a table of pairs, with its continuity correction. */
    @ParameterizedTest
    @CsvSource({"36, 12, 2, 0, 0.0569, 0.3404", "20, 12, 2, 16, 0.0562, 0.3292", "5, 0, 0, 5, -0.1666, 0.1666"})
    void isNewcombesForSingleObservations(
            int both, int onlyFirst, int onlySecond, int neither, double low, double high) {
        int pairs = both + onlyFirst + onlySecond + neither;
        List<Tally> second = Stream.concat(
                        Simulated.items(both, both + onlyFirst).stream(),
                        Simulated.items(onlySecond, onlySecond + neither).stream())
                .toList();

        Interval interval = difference(Simulated.items(both + onlyFirst, pairs), second);

        assertThat(interval.low()).isCloseTo(low, within(1e-4));
        assertThat(interval.high()).isCloseTo(high, within(1e-4));
    }

    @Test
    void coversTheTruthWhenClaimsClusterByPersonaAndIsNarrowerForIt() {
        Simulated simulated = new Simulated(1);
        double covered = Simulated.share(1_000, trial -> {
            double[] rates = simulated.personaRates(20, 0.4, 0.1);
            Interval interval = difference(
                    simulated.claims(rates),
                    simulated.claims(
                            Arrays.stream(rates).map(rate -> 0.75 * rate).toArray()));
            return interval.low() <= 0.1 && 0.1 <= interval.high() && interval.high() - interval.low() < 0.15;
        });

        assertThat(covered).isBetween(0.93, 0.99);
    }

    private static Interval difference(List<Tally> first, List<Tally> second) {
        return Intervals.pairedDifference(first, Intervals.rate(first), second, Intervals.rate(second));
    }
}
