package dev.personaunit.stats.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class AgreementTest {

    @Test
    void discountsAgreementByChance() {
        Agreement agreement = Agreement.of(new long[][] {{20, 5}, {10, 15}});

        assertThat(agreement.kappa()).isCloseTo(0.4, within(1e-12));
        assertThat(agreement.macroF1()).isCloseTo((40.0 / 55 + 30.0 / 45) / 2, within(1e-12));
    }

    @Test
    void averagesF1OverTheClassesInTheTruth() {
        // The second class is never found, and the third is given but never true.
        Agreement agreement = Agreement.of(new long[][] {{8, 0, 2}, {0, 0, 5}, {0, 0, 0}});

        assertThat(agreement.macroF1()).isCloseTo((16.0 / 18 + 0) / 2, within(1e-12));
    }

    @Test
    void aJudgeWithOneAnswerHasNoSkill() {
        assertThat(Agreement.of(new long[][] {{90, 0}, {10, 0}}).kappa()).isZero();
    }

    @Test
    void undefinedFiguresAreNaN() {
        assertThat(Agreement.of(new long[][] {{9, 0}, {0, 0}})).isEqualTo(new Agreement(Double.NaN, 1));
        assertThat(Agreement.of(new long[2][2])).isEqualTo(new Agreement(Double.NaN, Double.NaN));
    }

    @Test
    void refusesAMalformedMatrix() {
        assertThatIllegalArgumentException().isThrownBy(() -> Agreement.of(new long[2][3]));
        assertThatIllegalArgumentException().isThrownBy(() -> Agreement.of(new long[][] {{-1}}));
    }
}
