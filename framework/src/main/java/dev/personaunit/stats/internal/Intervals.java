package dev.personaunit.stats.internal;

import dev.personaunit.stats.Tally;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.hipparchus.distribution.continuous.BetaDistribution;

/** 95% intervals for pooled tallies, allowing for the likeness of observations within a cluster. */
public final class Intervals {

    private static final double Z = 1.959964;

    private Intervals() {}

    /**
     * Returns Wilson's interval on the effective sample size, which is the plain one when each cluster is a single
     * observation. Empty clusters are left out; with fewer than two others it is [0, 1].
     *
     * @throws IllegalArgumentException if a cluster's count exceeds its denominator
     */
    public static Interval rate(List<Tally> clusters) {
        for (Tally cluster : clusters) {
            if (cluster.count() > cluster.of()) {
                throw new IllegalArgumentException("A rate cannot exceed 1, but one tally is " + cluster);
            }
        }
        List<Tally> observed = withoutEmpty(clusters);
        if (observed.size() < 2) {
            return new Interval(0, 1);
        }
        Tally total = Tally.sum(observed);
        double widening = t(total.of() - 1) / t(observed.size() - 1L);
        double correction = (total.of() - 1.0) / total.of() * observed.size() / (observed.size() - 1);
        return wilson(total.ratio(), total.of() / designEffect(observed, correction) * widening * widening);
    }

    /**
     * Returns the t interval of the ratio estimator, cut off at zero. Empty clusters are left out; with fewer than two
     * others there is no interval.
     */
    public static Optional<Interval> mean(List<Tally> clusters) {
        List<Tally> observed = withoutEmpty(clusters);
        Tally total = Tally.sum(observed);
        if (observed.size() < 2 || total.of() == 0) {
            return Optional.empty();
        }
        double mean = total.ratio();
        double variance = squaredResiduals(observed, mean) * observed.size() / (observed.size() - 1);
        double margin = t(observed.size() - 1L) * Math.sqrt(variance) / total.of();
        return Optional.of(new Interval(Math.max(0, mean - margin), mean + margin));
    }

    /**
     * Returns the interval of one rate minus another, by the MOVER method over exact intervals. Wilson's would call too
     * many gaps real in a slice of a few items.
     *
     * @param comparisons how many such intervals must all hold together, with 95% confidence
     */
    public static Interval difference(List<Tally> first, List<Tally> second, int comparisons) {
        double tail = 0.025 / comparisons;
        double p = Tally.sum(first).ratio();
        double q = Tally.sum(second).ratio();
        Interval a = exact(withoutEmpty(first), tail);
        Interval b = exact(withoutEmpty(second), tail);
        return new Interval(
                p - q - Math.hypot(p - a.low(), b.high() - q), p - q + Math.hypot(a.high() - p, q - b.low()));
    }

    /**
     * Returns the interval of one pooled ratio minus another on the same clusters, by the MOVER method with their
     * correlation. For two rates of single observations, this is Newcombe's interval for paired proportions.
     *
     * @param first its tallies pair with the second's by position
     * @param a the first ratio's own interval
     * @param b the second's
     */
    public static Interval pairedDifference(List<Tally> first, Interval a, List<Tally> second, Interval b) {
        double p = Tally.sum(first).ratio();
        double q = Tally.sum(second).ratio();
        double correlation = correlation(first, p, second, q);
        return new Interval(
                p - q - margin(p - a.low(), b.high() - q, correlation),
                p - q + margin(a.high() - p, q - b.low(), correlation));
    }

    private static double margin(double one, double other, double correlation) {
        return Math.sqrt(one * one + other * other - 2 * correlation * one * other);
    }

    private static double correlation(List<Tally> first, double p, List<Tally> second, double q) {
        double products = 0;
        for (int i = 0; i < first.size(); i++) {
            products += residual(first.get(i), p) * residual(second.get(i), q);
        }
        // The continuity correction, without which a few pairs that all agree could give an interval of no width.
        double corrected = products > 0 ? Math.max(0, products - 0.5) : products;
        return corrected == 0 ? 0 : corrected / Math.sqrt(squaredResiduals(first, p) * squaredResiduals(second, q));
    }

    /** Clopper and Pearson's interval, on the effective sample size. */
    private static Interval exact(List<Tally> clusters, double tail) {
        Tally total = Tally.sum(clusters);
        double size = clusters.size() < 2 ? 1 : total.of() / designEffect(clusters, 1);
        double count = total.ratio() * size;
        return new Interval(
                total.count() == 0
                        ? 0
                        : new BetaDistribution(count, size - count + 1).inverseCumulativeProbability(tail),
                total.count() == total.of()
                        ? 1
                        : new BetaDistribution(count + 1, size - count).inverseCumulativeProbability(1 - tail));
    }

    private static List<Tally> withoutEmpty(List<Tally> clusters) {
        return clusters.stream().filter(cluster -> !cluster.equals(Tally.NONE)).toList();
    }

    /**
     * How many times the variance exceeds that of independent observations; at least 1.
     *
     * @param correction scales the measured variance, as for a small number of clusters; 1 for none
     */
    public static double designEffect(Collection<Tally> clusters, double correction) {
        Tally total = Tally.sum(clusters);
        double n = (double) total.of();
        if (total.count() == 0 || total.count() == total.of()) {
            // Nothing varies, so assume the worst: that each cluster is all or nothing.
            return clusters.stream().mapToDouble(c -> (double) c.of() * c.of()).sum() / n;
        }
        double p = total.ratio();
        return Math.max(1, correction * squaredResiduals(clusters, p) / (n * p * (1 - p)));
    }

    private static double squaredResiduals(Collection<Tally> clusters, double ratio) {
        double squares = 0;
        for (Tally cluster : clusters) {
            double residual = residual(cluster, ratio);
            squares += residual * residual;
        }
        return squares;
    }

    private static double residual(Tally cluster, double ratio) {
        return cluster.count() - ratio * cluster.of();
    }

    private static Interval wilson(double p, double size) {
        double prior = Z * Z / size;
        double centre = (p + prior / 2) / (1 + prior);
        double margin = Z * Math.sqrt((p * (1 - p) + prior / 4) / size) / (1 + prior);
        // Rounding would otherwise leave a rate of 0 or 1 just outside its own interval.
        return new Interval(p == 0 ? 0 : centre - margin, p == 1 ? 1 : centre + margin);
    }

    private static double t(long degreesOfFreedom) {
        return StudentT.quantile(0.975, degreesOfFreedom);
    }
}
