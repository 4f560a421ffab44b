package dev.personaunit.stats.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.personaunit.stats.Tally;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntervalsTest {

    @Test
    void singleObservationsGivePlainWilson() {
        assertNear(Intervals.rate(Simulated.items(64, 1090)), 0.0462, 0.0743);
    }

    @Test
    void clustersWidenTheInterval() {
        List<Tally> personas =
                List.of(Tally.of(30, 80), Tally.of(41, 90), Tally.of(22, 70), Tally.of(35, 75), Tally.of(12, 60));

        assertNear(Intervals.rate(personas), 0.2602, 0.5022);
    }

    @Test
    void clustersThatNeverVaryCountOnceEach() {
        assertNear(Intervals.rate(Collections.nCopies(10, Tally.of(0, 80))), 0, 0.3378);
        assertNear(Intervals.rate(Collections.nCopies(10, Tally.of(80, 80))), 0.6622, 1);
    }

    @Test
    void oneClusterSaysNothing() {
        List<Tally> one = List.of(Tally.of(30, 80), Tally.NONE);

        assertThat(Intervals.rate(one)).isEqualTo(new Interval(0, 1));
        assertThat(Intervals.rate(List.of())).isEqualTo(new Interval(0, 1));
        assertThat(Intervals.mean(one)).isEmpty();
    }

    @Test
    void refusesAMeanAsARate() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Intervals.rate(List.of(Tally.of(3, 2), Tally.of(0, 9))))
                .withMessageContaining("3/2");
    }

    @Test
    void aMeanOfSingleObservationsHasStudentsInterval() {
        // 12 plus or minus t(2) = 4.30265 standard errors of 2 / sqrt(3).
        List<Tally> replies = List.of(Tally.of(10, 1), Tally.of(12, 1), Tally.NONE, Tally.of(14, 1));

        assertNear(Intervals.mean(replies).orElseThrow(), 7.0317, 16.9683);
    }

    @Test
    void aMeanIsWeightedByItsDenominatorsAndNeverNegative() {
        // The residuals from 4 are -3 and 3: a standard error of 6 / 4, and t(1) = 12.7062.
        assertNear(Intervals.mean(List.of(Tally.of(1, 1), Tally.of(15, 3))).orElseThrow(), 0, 23.0593);
    }

    @ParameterizedTest
    @CsvSource({"0.4, 10, 0.02, 0.95", "0.4, 30, 0.15, 0.95", "0.03, 30, 0.02, 0.94", "0.03, 10, 0.15, 0.85"})
    void coversTheTrueRateOfClusteredClaims(double rate, int personas, double correlation, double expected) {
        Simulated simulated = new Simulated(1);

        double coverage = Simulated.share(1_000, trial -> {
            Interval interval = Intervals.rate(simulated.claims(simulated.personaRates(personas, rate, correlation)));
            return interval.low() <= rate && rate <= interval.high();
        });

        assertThat(coverage).isCloseTo(expected, within(0.03));
    }

    @Property(tries = 200, seed = "1")
    void aRateLiesInItsIntervalWhichMirrorsThatOfItsComplement(@ForAll("clusters") List<Tally> clusters) {
        Interval interval = Intervals.rate(clusters);
        Interval complement = Intervals.rate(
                clusters.stream().map(c -> Tally.of(c.of() - c.count(), c.of())).toList());

        assertThat(List.of(0.0, interval.low(), Tally.sum(clusters).ratio(), interval.high(), 1.0))
                .isSorted();
        assertNear(complement, 1 - interval.high(), 1 - interval.low());
    }

    @Provide
    Arbitrary<List<Tally>> clusters() {
        return Arbitraries.integers()
                .between(1, 100)
                .flatMap(of -> Arbitraries.integers().between(0, of).map(count -> Tally.of(count, of)))
                .list()
                .ofMinSize(1)
                .ofMaxSize(20);
    }

    private static void assertNear(Interval interval, double low, double high) {
        assertThat(interval.low()).isCloseTo(low, within(0.00005));
        assertThat(interval.high()).isCloseTo(high, within(0.00005));
    }
}
