package dev.personaunit.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class TallyTest {

    @Test
    void poolsCountsRatherThanAveragingRatios() {
        Tally total = Tally.sum(List.of(Tally.of(true), Tally.of(false), Tally.NONE, Tally.of(2, 8)));

        assertThat(total)
                .isEqualTo(Tally.of(3, 10))
                .hasSameHashCodeAs(Tally.of(3, 10))
                .hasToString("3/10");
        assertThat(total.ratio()).isEqualTo(0.3);
    }

    @Test
    void hasNoRatioWithoutADenominator() {
        assertThat(Tally.sum(List.of())).isEqualTo(Tally.NONE);
        assertThat(Tally.NONE.ratio()).isNaN();
        assertThat(Tally.of(3, 0).ratio()).isNaN();
    }

    @Test
    void canBeAMean() {
        assertThat(Tally.of(81, 6).ratio()).isEqualTo(13.5);
    }

    @Test
    void differsFromAnotherWithTheSameRatio() {
        assertThat(Tally.of(1, 2)).isNotEqualTo(Tally.of(2, 4));
    }

    @Test
    void neverTurnsNegative() {
        assertThatIllegalArgumentException().isThrownBy(() -> Tally.of(-1, 2)).withMessageContaining("-1/2");
        assertThatIllegalArgumentException().isThrownBy(() -> Tally.of(1, -2));
        assertThatThrownBy(() -> Tally.of(Long.MAX_VALUE, 1).plus(Tally.of(true)))
                .isInstanceOf(ArithmeticException.class);
    }
}
