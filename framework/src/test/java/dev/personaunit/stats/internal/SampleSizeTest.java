package dev.personaunit.stats.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SampleSizeTest {

    @Test
    void fitsTheSimulatedPowerOfTheSwapTest() {
        // At a denominator of 480, rises of 0.04, 0.066 and 0.10 are caught about 32%, 80% and 99% of the time.
        assertThat(SampleSize.pairsToDetect(0.06, 0.066, 2)).isBetween(450L, 500L);
        assertThat(SampleSize.pairsToDetect(0.06, 0.04, 2)).isBetween(481L, 1_920L);
        assertThat(SampleSize.pairsToDetect(0.06, 0.10, 2)).isBetween(81L, 479L);
    }

    @ParameterizedTest
    @CsvSource({"0.06, 0.10, 2", "0.40, 0.15, 1", "0.85, 0.10, 6"})
    void aRunOfThatSizeCatchesFourRisesInFive(double rate, double change, int comparisons) {
        int size = Math.toIntExact(SampleSize.pairsToDetect(rate, change, comparisons));
        Simulated simulated = new Simulated(1);

        double caught = Simulated.share(
                300,
                seed -> SwapTest.compare(
                                simulated.run(size, size, rate),
                                simulated.run(size, size, rate + change),
                                true,
                                comparisons,
                                seed)
                        .regressed());

        assertThat(caught).isBetween(0.74, 0.88);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 10, 100})
    void isNeverTooSmallToFail(int comparisons) {
        int size = Math.toIntExact(SampleSize.pairsToDetect(0, 1, comparisons));

        assertThat(SwapTest.canFail(size, comparisons)).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"0.1, 0", "0.1, -0.05", "-0.1, 0.2", "0.95, 0.1", "NaN, 0.1"})
    void refusesAnImpossibleRise(double rate, double change) {
        assertThatIllegalArgumentException().isThrownBy(() -> SampleSize.pairsToDetect(rate, change, 1));
    }
}
