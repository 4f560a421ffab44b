package dev.personaunit.stats.internal;

import java.util.Arrays;

/**
 * A sign test that may be looked at after every pair. It bets that the first of each pair is the worse. If the two are alike,
 * its wealth ever reaches {@code w} with a chance of at most {@code 1/w}.
 */
public final class SignBet {
    /** How often the first may be the worse, among pairs that differ. A third of the stake goes on each. */
    private static final double[] SHARES = {0.7, 0.85, 0.97};

    private int worse;
    private int better;
    private int tiesInARow;

    /** A pair with a NaN is a tie. */
    public void add(double first, double second) {
        worse += first > second ? 1 : 0;
        better += first < second ? 1 : 0;
        tiesInARow = first > second || first < second ? 0 : tiesInARow + 1;
    }

    /** It starts at 1. Strict arithmetic makes a replay stop at the same pair on every machine. */
    public double wealth() {
        return Arrays.stream(SHARES)
                .map(share ->
                        StrictMath.exp(worse * StrictMath.log(2 * share) + better * StrictMath.log(2 - 2 * share)))
                .average()
                .orElseThrow();
    }

    /** Whether more pairs are unlikely to be worth their cost. */
    public boolean isHopeless() {
        return wealth() < 0.05 || tiesInARow >= 30;
    }
}
