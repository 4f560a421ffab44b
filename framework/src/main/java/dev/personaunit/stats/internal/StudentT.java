package dev.personaunit.stats.internal;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.hipparchus.distribution.continuous.TDistribution;

/** Quantiles of Student's t, cached because each takes a root search and thousands of slices share a few sizes. */
final class StudentT {

    private record Key(double probability, long degreesOfFreedom) {}

    private static final Map<Key, Double> QUANTILES = new ConcurrentHashMap<>();

    private StudentT() {}

    static double quantile(double probability, long degreesOfFreedom) {
        return QUANTILES.computeIfAbsent(
                new Key(probability, degreesOfFreedom),
                key -> new TDistribution((double) degreesOfFreedom).inverseCumulativeProbability(probability));
    }
}
