package dev.personaunit.stats.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import dev.personaunit.stats.Tally;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BettingTest {

    private static final double SURE = 100;

    @Test
    void matchesAWorkedExample() {
        Betting betting = new Betting(100, 0.1);

        List.of(Tally.of(true), Tally.of(false), Tally.NONE, Tally.of(true), Tally.of(true))
                .forEach(betting::add);

        assertThat(betting.failWealth()).isCloseTo(44.53, within(0.005));
        assertThat(betting.passWealth()).isCloseTo(0.5466, within(0.00005));
    }

    @Test
    void anErrorHelpsNeitherSide() {
        Betting errored = new Betting(100, 0.1);
        Betting leftOut = new Betting(100, 0.1);
        Betting broken = new Betting(100, 0.1);

        errored.addError();
        leftOut.add(Tally.NONE);
        broken.add(Tally.of(true));
        List.of(errored, leftOut, broken)
                .forEach(betting -> Simulated.items(2, 10).forEach(betting::add));

        assertThat(errored.failWealth()).isEqualTo(leftOut.failWealth()).isLessThan(broken.failWealth());
        assertThat(errored.passWealth()).isEqualTo(broken.passWealth()).isLessThan(leftOut.passWealth());
    }

    @Test
    void rarelyContradictsARunOneItemFromTheThreshold() {
        assertThat(shareEverSure(Simulated.items(50, 500), Betting::passWealth)).isLessThanOrEqualTo(0.01);
        assertThat(shareEverSure(Simulated.items(49, 500), Betting::failWealth)).isLessThanOrEqualTo(0.01);
    }

    @ParameterizedTest
    @CsvSource({"0.10, true, 18", "0.30, false, 21"})
    void settlesAClearCaseOnAFractionOfTheItems(double threshold, boolean fails, double saving) {
        List<Tally> items = new ArrayList<>(Simulated.items(531, 2_950));
        items.addAll(Collections.nCopies(2_050, Tally.NONE));
        Random random = new Random(1);
        double[] stops = new double[300];

        for (int trial = 0; trial < stops.length; trial++) {
            Collections.shuffle(items, random);
            Betting betting = new Betting(items.size(), threshold);
            int added = 0;
            while (betting.failWealth() < SURE && betting.passWealth() < SURE) {
                betting.add(items.get(added++));
            }
            assertThat(betting.failWealth() >= SURE).isEqualTo(fails);
            stops[trial] = added;
        }

        assertThat(items.size() / Association.median(stops)).isCloseTo(saving, within(2.0));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.1, 0.5, 1})
    void wealthStaysPositiveToTheLastItem(double threshold) {
        Betting betting = new Betting(20, threshold);

        Simulated.items(10, 20).forEach(betting::add);

        assertThat(betting.failWealth()).isPositive().isFinite();
        assertThat(betting.passWealth()).isPositive().isFinite();
    }

    @Test
    void refusesWhatWouldVoidTheGuarantee() {
        Betting betting = new Betting(1, 0.1);

        assertThatIllegalArgumentException().isThrownBy(() -> new Betting(10, 1.5));
        assertThatIllegalArgumentException().isThrownBy(() -> betting.add(Tally.of(1, 2)));
        assertThatIllegalArgumentException().isThrownBy(() -> betting.add(Tally.of(1, 0)));
        betting.add(Tally.NONE);
        assertThatIllegalStateException().isThrownBy(betting::addError);
    }

    private static double shareEverSure(List<Tally> run, ToDoubleFunction<Betting> wealth) {
        List<Tally> items = new ArrayList<>(run);
        Random random = new Random(1);
        return Simulated.share(4_000, trial -> {
            Collections.shuffle(items, random);
            Betting betting = new Betting(items.size(), 0.1);
            for (Tally item : items) {
                betting.add(item);
                if (wealth.applyAsDouble(betting) >= SURE) {
                    return true;
                }
            }
            return false;
        });
    }
}
