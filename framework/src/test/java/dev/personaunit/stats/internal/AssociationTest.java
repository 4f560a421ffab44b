package dev.personaunit.stats.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.personaunit.stats.internal.Association.Line;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class AssociationTest {

    private static final double[] RISING = {1, 2, 3, 4};

    @Test
    void spearmanSeesOnlyOrder() {
        double[] squares = {1, 4, 9, 16};

        assertThat(Association.pearson(RISING, squares)).isCloseTo(25 / Math.sqrt(5 * 129), within(1e-9));
        assertThat(Association.spearman(RISING, squares)).isCloseTo(1, within(1e-9));
    }

    @Test
    void tiesShareTheirRank() {
        double[] tied = {7, 7, 9, 9};

        assertThat(Association.spearman(RISING, tied)).isCloseTo(4 / Math.sqrt(20), within(1e-9));
        assertThat(Association.permutationP(RISING, tied, 1)).isCloseTo(2.0 / 6, within(0.003));
    }

    @Test
    void aPerfectOrderOfFourArisesInTwoOfItsTwentyFourPermutations() {
        assertThat(Association.permutationP(RISING, RISING, 1)).isCloseTo(2.0 / 24, within(0.002));
    }

    @ParameterizedTest
    @MethodSource
    void undefinedCorrelationsAreNaN(double[] x, double[] y) {
        assertThat(Association.pearson(x, y)).isNaN();
        assertThat(Association.spearman(y, x)).isNaN();
        assertThat(Association.permutationP(x, y, 1)).isNaN();
    }

    static Stream<Arguments> undefinedCorrelationsAreNaN() {
        return Stream.of(
                arguments(new double[0], new double[0]),
                arguments(new double[] {1}, new double[] {2}),
                arguments(RISING, new double[] {1, 2}),
                arguments(RISING, new double[] {0.1, 0.1, 0.1, 0.1}),
                arguments(RISING, new double[] {1, 2, Double.NaN, 4}));
    }

    @Test
    void aurocIsTheShareOfPairsWonWithTiesAsHalf() {
        boolean[] positive = {false, false, true, true, false};

        assertThat(Association.auroc(new double[] {1, 2, 2, 5, 3}, positive)).isEqualTo(4.5 / 6);
        assertThat(Association.auroc(new double[5], positive)).isEqualTo(0.5);
        assertThat(Association.auroc(RISING, new boolean[4])).isNaN();
        assertThat(Association.auroc(RISING, positive)).isNaN();
        assertThat(Association.auroc(new double[0], new boolean[0])).isNaN();
    }

    @Test
    void findsTheMedianWithoutReorderingItsInput() {
        double[] values = {9, 1, 4, 2};

        assertThat(Association.median(values)).isEqualTo(3);
        assertThat(values).containsExactly(9, 1, 4, 2);
        assertThat(Association.median(new double[] {9, 1, 4})).isEqualTo(4);
        assertThat(Association.median(new double[0])).isNaN();
        assertThat(Association.median(new double[] {1, Double.NaN, 2})).isNaN();
    }

    @Test
    void fitsALineThroughTheRounds() {
        Line line = Association.line(new double[] {1, 4, 9, 16});

        assertThat(line.slope()).isCloseTo(5, within(1e-9));
        assertThat(line.rSquared()).isCloseTo(125.0 / 129, within(1e-9));
        assertThat(Association.line(new double[] {3, 8}).slope()).isEqualTo(5);
    }

    @Test
    void aFlatSeriesHasASlopeButNoFit() {
        assertThat(Association.line(new double[] {0.1, 0.1, 0.1})).isEqualTo(new Line(0, Double.NaN));
        assertThat(Association.line(new double[] {3})).isEqualTo(new Line(Double.NaN, Double.NaN));
    }
}
