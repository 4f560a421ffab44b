package dev.personaunit.stats.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.personaunit.stats.Tally;
import java.util.List;
import org.junit.jupiter.api.Test;

class BootstrapTest {

    private static final List<Tally> ITEMS = Simulated.items(160, 400);

    @Test
    void agreesWithTheNormalIntervalOfARate() {
        Interval interval =
                Bootstrap.interval(ITEMS, BootstrapTest::rate, 2_000, 1).orElseThrow();

        double margin = 1.96 * Math.sqrt(0.4 * 0.6 / 400);
        assertThat(interval.low()).isCloseTo(0.4 - margin, within(0.005));
        assertThat(interval.high()).isCloseTo(0.4 + margin, within(0.005));
    }

    @Test
    void dependsOnlyOnTheSeed() {
        assertThat(Bootstrap.interval(ITEMS, BootstrapTest::rate, 50, 1))
                .isEqualTo(Bootstrap.interval(ITEMS, BootstrapTest::rate, 50, 1))
                .isNotEqualTo(Bootstrap.interval(ITEMS, BootstrapTest::rate, 50, 2));
    }

    @Test
    void ignoresAFewUndefinedResamples() {
        assertThat(Bootstrap.interval(List.of(Tally.NONE, Tally.of(1, 4)), BootstrapTest::rate, 200, 1))
                .contains(new Interval(0.25, 0.25));
    }

    @Test
    void hasNoIntervalWhenMostResamplesAreUndefined() {
        assertThat(Bootstrap.interval(List.of(1, 2, 3), drawn -> drawn.get(0) == 1 ? 1 : Double.NaN, 200, 1))
                .isEmpty();
    }

    @Test
    void hasNoIntervalForOneCluster() {
        assertThat(Bootstrap.interval(List.of(Tally.of(1, 4)), BootstrapTest::rate, 200, 1))
                .isEmpty();
    }

    private static double rate(List<Tally> tallies) {
        return Tally.sum(tallies).ratio();
    }
}
