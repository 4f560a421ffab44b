package dev.personaunit.stats.internal;

import dev.personaunit.stats.Tally;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.hipparchus.random.MersenneTwister;
import org.hipparchus.random.RandomGenerator;

/**
 * Swaps each cluster between two runs on the toss of a coin.
 *
 * <p>A swap changes the totals only by the cluster's difference between the runs. So equal clusters are dropped, and
 * those with the same difference are tossed together, by counting the bits of one random number.
 */
final class Swaps {

    private record Difference(long count, long of) {}

    /** Clusters with the same difference, one for each bit of the mask. */
    private record Batch(Difference difference, int mask) {}

    private final List<Batch> batches = new ArrayList<>();
    private final Tally approvedTotal;
    private final Tally currentTotal;
    private final RandomGenerator random;

    Swaps(List<Tally> approved, List<Tally> current, long seed) {
        approvedTotal = Tally.sum(approved);
        currentTotal = Tally.sum(current);
        random = new MersenneTwister(seed);

        Map<Difference, Integer> clusters = new LinkedHashMap<>();
        for (int i = 0; i < approved.size(); i++) {
            Tally before = approved.get(i);
            Tally after = current.get(i);
            if (!before.equals(after)) {
                Difference difference = new Difference(after.count() - before.count(), after.of() - before.of());
                clusters.merge(difference, 1, Integer::sum);
            }
        }
        clusters.forEach((difference, size) -> {
            for (int left = size; left > 0; left -= Integer.SIZE) {
                batches.add(new Batch(difference, left >= Integer.SIZE ? -1 : (1 << left) - 1));
            }
        });
    }

    /** The current ratio minus the approved one after a fresh set of tosses; NaN if either run is left empty. */
    double nextRise() {
        long count = 0;
        long of = 0;
        for (Batch batch : batches) {
            int swapped = Integer.bitCount(random.nextInt() & batch.mask());
            count += swapped * batch.difference().count();
            of += swapped * batch.difference().of();
        }
        Tally approved = Tally.of(approvedTotal.count() + count, approvedTotal.of() + of);
        Tally current = Tally.of(currentTotal.count() - count, currentTotal.of() - of);
        return current.ratio() - approved.ratio();
    }
}
