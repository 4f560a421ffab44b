package dev.personaunit.stats.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SignBetTest {

    @Test
    void sevenPairsOutOfSevenReachFiftyAndTiesCountForNothing() {
        SignBet bet = new SignBet();
        for (int i = 0; i < 7; i++) {
            bet.add(1, 0);
            bet.add(1, 1);
            bet.add(Double.NaN, 0);
        }

        assertThat(bet.wealth()).isCloseTo(51.67, within(0.01));
        assertThat(bet.isHopeless()).isFalse();
    }

    @Test
    void pairsThatAreAlikeReachFiftyInUnderTwoRunsOfAHundredHoweverLongTheyGoOn() {
        Random random = new Random(1);
        long reached = IntStream.range(0, 5_000)
                .filter(run -> {
                    SignBet bet = new SignBet();
                    for (int pair = 0; pair < 100 && bet.wealth() < 50; pair++) {
                        bet.add(random.nextDouble(), random.nextDouble());
                    }
                    return bet.wealth() >= 50;
                })
                .count();

        assertThat(reached).isBetween(20L, 100L);
    }
}
