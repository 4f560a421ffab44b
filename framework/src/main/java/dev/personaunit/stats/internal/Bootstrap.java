package dev.personaunit.stats.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.hipparchus.random.MersenneTwister;
import org.hipparchus.random.RandomGenerator;
import org.hipparchus.stat.descriptive.rank.Percentile;

/** Intervals for any statistic, by resampling whole clusters. */
public final class Bootstrap {

    private Bootstrap() {}

    /**
     * Returns the 95% percentile interval over the resamples whose statistic is not NaN. There is none with fewer than
     * two clusters, or when most resamples are NaN.
     */
    public static <T> Optional<Interval> interval(
            List<T> clusters, ToDoubleFunction<List<T>> statistic, int resamples, long seed) {
        if (resamples < 1) {
            throw new IllegalArgumentException("A bootstrap needs at least one resample, but got " + resamples);
        }
        if (clusters.size() < 2) {
            return Optional.empty();
        }
        RandomGenerator random = new MersenneTwister(seed);
        double[] values = IntStream.range(0, resamples)
                .mapToDouble(i -> statistic.applyAsDouble(resample(clusters, random)))
                .filter(value -> !Double.isNaN(value))
                .toArray();
        if (values.length < resamples - values.length) {
            return Optional.empty();
        }
        Percentile percentile = new Percentile().withEstimationType(Percentile.EstimationType.R_7);
        return Optional.of(new Interval(percentile.evaluate(values, 2.5), percentile.evaluate(values, 97.5)));
    }

    private static <T> List<T> resample(List<T> clusters, RandomGenerator random) {
        List<T> drawn = new ArrayList<>(clusters.size());
        for (int i = 0; i < clusters.size(); i++) {
            drawn.add(clusters.get(random.nextInt(clusters.size())));
        }
        return drawn;
    }
}
