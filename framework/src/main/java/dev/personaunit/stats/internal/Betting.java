package dev.personaunit.stats.internal;

import dev.personaunit.stats.Tally;
import java.util.Arrays;

/**
 * The evidence, part of the way through a run, on whether its rate will end below one gate's threshold.
 *
 * <p>One gambler bets that the full run will fail and another that it will pass, each starting with 1, at odds that are
 * fair if it ends exactly on the threshold. By Ville's inequality, the one who is wrong ever reaches a wealth of
 * {@code w} with a probability of at most {@code 1/w}. That holds only if the items are added in an order shuffled
 * beforehand, never in the order that they finish. Not thread-safe.
 */
public final class Betting {

    /** The shares of wealth to stake. The best one depends on the unknown rate, so all are played and averaged. */
    private static final double[] STAKES = {0.8, 0.4, 0.2, 0.1, 0.05, 0.025};

    private final int items;
    private final double threshold;
    private final Gambler onFailing;
    private final Gambler onPassing;
    private int added;

    /** Starts on a run of this many items, which fails if its rate is at or above the threshold. */
    public Betting(int items, double threshold) {
        if (items < 0) {
            throw new IllegalArgumentException("The number of items cannot be negative, but was " + items);
        }
        if (!(threshold >= 0 && threshold <= 1)) {
            throw new IllegalArgumentException("A threshold must be from 0 to 1, but was " + threshold);
        }
        this.items = items;
        this.threshold = threshold;
        onFailing = new Gambler(-threshold);
        onPassing = new Gambler(1 - threshold);
    }

    /** Adds the next item, whose tally is 0/0, 0/1 or 1/1. */
    public void add(Tally tally) {
        if (tally.of() > 1 || tally.count() > tally.of()) {
            throw new IllegalArgumentException("Early stopping needs tallies of 0/0, 0/1 or 1/1, but got " + tally);
        }
        settle(tally, tally);
    }

    /** Adds an item in error, which is left out of the case for failing and counts in full against passing. */
    public void addError() {
        settle(Tally.NONE, Tally.of(true));
    }

    /** Returns the evidence that the full run fails. It can fall as well as rise. */
    public double failWealth() {
        return onFailing.wealth();
    }

    /** Returns the evidence that the full run passes. It can fall as well as rise. */
    public double passWealth() {
        return onPassing.wealth();
    }

    private void settle(Tally towardFailing, Tally towardPassing) {
        if (added == items) {
            throw new IllegalStateException("All " + items + " items have been added already");
        }
        onFailing.bet(towardFailing);
        onPassing.bet(towardPassing);
        added++;
    }

    private double score(Tally tally) {
        return tally.count() - threshold * tally.of();
    }

    private final class Gambler {

        private final double[] wealths = new double[STAKES.length];
        private final double worstScore;
        private Tally seen = Tally.NONE;

        /** The worst score is the one that loses the whole stake. */
        Gambler(double worstScore) {
            this.worstScore = worstScore;
            Arrays.fill(wealths, 1);
        }

        void bet(Tally tally) {
            // The mean score of the remaining items, were the run to end exactly on the threshold.
            double fair = -score(seen) / (items - added);
            if (-threshold < fair && fair < 1 - threshold) {
                double gain = (score(tally) - fair) / (fair - worstScore);
                for (int i = 0; i < STAKES.length; i++) {
                    wealths[i] *= 1 + STAKES[i] * gain;
                }
            }
            seen = seen.plus(tally);
        }

        double wealth() {
            double sum = 0;
            for (double wealth : wealths) {
                sum += wealth;
            }
            return sum / wealths.length;
        }
    }
}
