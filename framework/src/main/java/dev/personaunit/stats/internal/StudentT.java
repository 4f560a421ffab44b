package dev.personaunit.stats.internal;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.hipparchus.distribution.continuous.TDistribution;

/** Quantiles of Student's t, cached because each takes a root search and thousands of slices share a few sizes. */
final class StudentT {

    private static final Map<List<Number>, Double> QUANTILES = new ConcurrentHashMap<>();

    private StudentT() {}

    static double quantile(double probability, long degreesOfFreedom) {
        return QUANTILES.computeIfAbsent(
                List.of(probability, degreesOfFreedom),
                key -> new TDistribution((double) degreesOfFreedom).inverseCumulativeProbability(probability));
    }
}
