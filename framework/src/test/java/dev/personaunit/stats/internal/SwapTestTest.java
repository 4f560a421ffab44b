package dev.personaunit.stats.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.personaunit.stats.Tally;
import dev.personaunit.stats.internal.SwapTest.Comparison;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.hipparchus.distribution.discrete.BinomialDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SwapTestTest {

    @Test
    void identicalRunsPass() {
        List<Tally> run = Simulated.items(29, 480);

        Comparison comparison = SwapTest.compare(run, run, false, 2, 1);

        assertThat(comparison.pValue()).isEqualTo(1);
        assertThat(comparison.regressed()).isFalse();
        // With no noise it is Z² / N, where Z = t(479) at 0.995, 2.5861, plus 0.84.
        assertThat(comparison.minimumDetectableChange()).isCloseTo(3.4261 * 3.4261 / 480, within(1e-5));
    }

    @Test
    void failsOnlyInTheBadDirection() {
        List<Tally> low = Simulated.items(10, 100);
        List<Tally> high = Simulated.items(30, 100);

        Comparison rise = SwapTest.compare(low, high, true, 2, 1);

        assertThat(rise.approved()).isEqualTo(0.1);
        assertThat(rise.current()).isEqualTo(0.3);
        assertThat(rise.pValue()).isEqualTo(0.0001);
        assertThat(rise.regressed()).isTrue();
        assertThat(SwapTest.compare(high, low, false, 2, 1).regressed()).isTrue();
        assertThat(SwapTest.compare(high, low, true, 2, 1).regressed()).isFalse();
        assertThat(SwapTest.compare(low, high, false, 2, 1).regressed()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"3, 0", "32, 31", "33, 20", "64, 50", "300, 270"})
    void isTheSignTestOnSingleObservations(int broken, int fixed) {
        int items = broken + fixed;
        List<Tally> current = Simulated.items(broken, items);
        List<Tally> approved =
                current.stream().map(c -> Tally.of(c.count() == 0)).toList();

        double exact = 1 - new BinomialDistribution(items, 0.5).cumulativeProbability(broken - 1);

        assertThat(SwapTest.compare(approved, current, true, 1, 1).pValue()).isCloseTo(exact, within(0.015));
    }

    @Property(tries = 40, seed = "1")
    void agreesWithTryingEverySwap(@ForAll("run") List<Tally> approved, @ForAll("run") List<Tally> current) {
        Assume.that(Tally.sum(approved).of() > 0 && Tally.sum(current).of() > 0);
        double observed = riseAfterSwapping(0, approved, current);

        double exact = Simulated.share(1 << approved.size(), swapped -> {
            double rise = riseAfterSwapping(swapped, approved, current);
            return Double.isNaN(rise) || rise >= observed - 1e-12;
        });

        assertThat(SwapTest.compare(approved, current, true, 1, 1).pValue()).isCloseTo(exact, within(0.02));
    }

    @Provide
    Arbitrary<List<Tally>> run() {
        return Arbitraries.of(Tally.NONE, Tally.of(true), Tally.of(false), Tally.of(2, 5), Tally.of(13, 6))
                .list()
                .ofSize(6);
    }

    @Test
    void aSwapThatEmptiesARunCountsAsChance() {
        Comparison comparison =
                SwapTest.compare(List.of(Tally.of(false), Tally.NONE), List.of(Tally.NONE, Tally.of(true)), true, 1, 1);

        assertThat(comparison.pValue()).isCloseTo(0.75, within(0.015));
    }

    @Test
    void aRunWithNoDenominatorNeverPasses() {
        Comparison comparison =
                SwapTest.compare(Simulated.items(2, 20), Collections.nCopies(20, Tally.NONE), true, 1, 1);

        assertThat(comparison.regressed()).isTrue();
        assertThat(comparison.pValue()).isNaN();
        assertThat(comparison.minimumDetectableChange()).isInfinite();
    }

    @Test
    void dependsOnlyOnTheSeed() {
        List<Tally> approved = Simulated.items(10, 100);
        List<Tally> current = Simulated.items(13, 100);

        assertThat(SwapTest.compare(approved, current, true, 1, 1))
                .isEqualTo(SwapTest.compare(approved, current, true, 1, 1))
                .isNotEqualTo(SwapTest.compare(approved, current, true, 1, 2));
    }

    @ParameterizedTest
    @CsvSource({
        "0, 1, false",
        "6, 1, false",
        "7, 1, true",
        "7, 2, false",
        "8, 2, true",
        "5000, 500, true",
        "5000, 10001, false"
    })
    void knowsWhenItCannotFail(int clusters, int comparisons, boolean expected) {
        assertThat(SwapTest.canFail(clusters, comparisons)).isEqualTo(expected);
    }

    @Test
    void stillFailsAmongManyComparisons() {
        assertThat(SwapTest.compare(Simulated.items(0, 50), Simulated.items(50, 50), true, 200, 1)
                        .regressed())
                .isTrue();
    }

    @Test
    void refusesUnpairedRunsAndZeroComparisons() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SwapTest.compare(Simulated.items(1, 9), Simulated.items(1, 8), true, 1, 1))
                .withMessageContaining("paired");
        assertThatIllegalArgumentException().isThrownBy(() -> SwapTest.canFail(100, 0));
    }

    @ParameterizedTest
    @CsvSource({"0.06, 0, 0.015", "0.10, 0.22, 0.42", "0.126, 0.73, 0.90", "0.16, 0.97, 1"})
    void failsAsOftenAsARiseFromSixPercentDeserves(double rate, double least, double most) {
        Simulated simulated = new Simulated(1);

        double failed = Simulated.share(
                200,
                seed -> SwapTest.compare(simulated.run(600, 480, 0.06), simulated.run(600, 480, rate), true, 2, seed)
                        .regressed());

        assertThat(failed).isBetween(least, most);
    }

    @Test
    void statesTheChangeItCouldHaveSeen() {
        Simulated simulated = new Simulated(1);

        assertThat(meanDetectableChange(() -> simulated.run(600, 480, 0.06))).isCloseTo(0.066, within(0.002));
        assertThat(meanDetectableChange(() -> simulated.run(100, 80, 0.06))).isCloseTo(0.23, within(0.01));
        double[] personas = simulated.personaRates(30, 0.4, 0.08);
        assertThat(meanDetectableChange(() -> simulated.claims(personas))).isCloseTo(0.053, within(0.005));
    }

    private static double meanDetectableChange(Supplier<List<Tally>> runs) {
        return IntStream.range(0, 30)
                .mapToDouble(seed ->
                        SwapTest.compare(runs.get(), runs.get(), true, 2, seed).minimumDetectableChange())
                .average()
                .orElseThrow();
    }

    private static double riseAfterSwapping(int bits, List<Tally> approved, List<Tally> current) {
        Tally before = Tally.NONE;
        Tally after = Tally.NONE;
        for (int i = 0; i < approved.size(); i++) {
            boolean swapped = ((bits >> i) & 1) == 1;
            before = before.plus((swapped ? current : approved).get(i));
            after = after.plus((swapped ? approved : current).get(i));
        }
        return after.ratio() - before.ratio();
    }
}
