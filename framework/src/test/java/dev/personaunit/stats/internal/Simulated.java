package dev.personaunit.stats.internal;

import dev.personaunit.stats.Tally;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.hipparchus.random.RandomDataGenerator;

/** Seeded runs whose true rates are known. */
final class Simulated {

    private final RandomDataGenerator random;

    Simulated(long seed) {
        random = new RandomDataGenerator(seed);
    }

    /** Exactly this many hits, and then misses. */
    static List<Tally> items(int hits, int of) {
        return IntStream.range(0, of).mapToObj(i -> Tally.of(i < hits)).toList();
    }

    /** Independent items. The first {@code known} are the same in every run; the rest are 0/0. */
    List<Tally> run(int items, int known, double rate) {
        return IntStream.range(0, items)
                .mapToObj(i -> i < known ? Tally.of(random.nextDouble() < rate) : Tally.NONE)
                .toList();
    }

    /** Each persona's own rate, spread so that two of its claims have this correlation. */
    double[] personaRates(int personas, double rate, double correlation) {
        double weight = 1 / correlation - 1;
        return IntStream.range(0, personas)
                .mapToDouble(i -> random.nextBeta(rate * weight, (1 - rate) * weight))
                .toArray();
    }

    /** About 80 claims for each persona. */
    List<Tally> claims(double[] personaRates) {
        return Arrays.stream(personaRates).mapToObj(this::claims).toList();
    }

    private Tally claims(double rate) {
        int claims = random.nextInt(60, 100);
        return Tally.sum(run(claims, claims, rate));
    }

    /** The share of trials that come out true. */
    static double share(int trials, IntPredicate trial) {
        return (double) IntStream.range(0, trials).filter(trial).count() / trials;
    }
}
