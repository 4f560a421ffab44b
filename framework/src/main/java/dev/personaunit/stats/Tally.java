package dev.personaunit.stats;

import java.util.Collection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A count over a count, such as 3 broken answers of 10. For a mean, such as 80 claims in 6 replies, the first may
 * exceed the second.
 */
public final class Tally {

    /** Zero of zero: the tally of an outcome that a metric does not apply to. */
    public static final Tally NONE = new Tally(0, 0);

    private static final Tally HIT = new Tally(1, 1);
    private static final Tally MISS = new Tally(0, 1);

    private final long count;
    private final long of;

    private Tally(long count, long of) {
        this.count = count;
        this.of = of;
    }

    /**
     * Returns {@code count} over {@code of}.
     *
     * @throws IllegalArgumentException if either is negative
     */
    public static Tally of(long count, long of) {
        if (count < 0 || of < 0) {
            throw new IllegalArgumentException("A tally cannot be negative, but was " + count + "/" + of);
        }
        return new Tally(count, of);
    }

    /** Returns 1/1 for a hit, and 0/1 for a miss. */
    public static Tally of(boolean hit) {
        return hit ? HIT : MISS;
    }

    /** Returns the denominator. */
    public long of() {
        return of;
    }

    /** Pools the tallies, as {@link #plus} does. The sum of none is {@link #NONE}. */
    public static Tally sum(Collection<Tally> tallies) {
        long count = 0;
        long of = 0;
        for (Tally tally : tallies) {
            count = Math.addExact(count, tally.count);
            of = Math.addExact(of, tally.of);
        }
        return new Tally(count, of);
    }

    /** Returns the numerator. */
    public long count() {
        return count;
    }

    /** Pools two tallies: 1/2 plus 2/8 is 3/10. */
    public Tally plus(Tally other) {
        if (count == 0 && of == 0) {
            return Objects.requireNonNull(other);
        }
        return new Tally(Math.addExact(count, other.count), Math.addExact(of, other.of));
    }

    /** Returns the numerator divided by the denominator, or NaN when the denominator is zero. */
    public double ratio() {
        return of == 0 ? Double.NaN : (double) count / of;
    }

    /** Compares both counts, so 1/2 is not equal to 2/4. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tally that && count == that.count && of == that.of;
    }

    @Override
    public int hashCode() {
        return 31 * Long.hashCode(count) + Long.hashCode(of);
    }

    /** Returns both counts, as in {@code 3/10}. */
    @Override
    public String toString() {
        return count + "/" + of;
    }
}
