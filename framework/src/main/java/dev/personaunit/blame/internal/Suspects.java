package dev.personaunit.blame.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How likely each explanation of a failure is, given how versions of the prompt did. It only steers the search: nothing is
 * blamed before a test on other items has confirmed it.
 */
final class Suspects {
    /** Past this many lines there are too many pairs to weigh. */
    private static final int MOST_LINES_FOR_PAIRS = 100;

    private static final int MOST_WEIGHED = 100;
    private static final int RANDOM_VERSIONS = 30;
    private static final double SURE = 0.97;

    /** A version about which the likely explanations disagree by less than this would teach nothing. */
    private static final double LEAST_VARIANCE = 0.004;

    /** For the likely pairs of rates without and with the harm: the logs of a bad and a good outcome's chance at each level. */
    private static final List<double[]> RATES = rates();

    /** Some causes, each of lines that must all be there to do harm. With none, no line matters. */
    private static final class Explanation {
        final List<Set<Integer>> causes;

        /** The harm, in halves, of each cause alone. */
        final List<Integer> levels;

        final double logPrior;

        /** Of bad and of good outcomes, at each of the three levels. */
        final int[] counts = new int[6];

        double weight;

        Explanation(List<Set<Integer>> causes, List<Integer> levels, double prior) {
            this.causes = causes;
            this.levels = levels;
            this.logPrior = StrictMath.log(prior);
        }

        /** 0 for no harm, 2 for all of it. */
        int level(Set<Integer> undone) {
            int level = causes.isEmpty() ? 2 : 0;
            for (int i = 0; i < causes.size(); i++) {
                level += Collections.disjoint(causes.get(i), undone) ? levels.get(i) : 0;
            }
            return Math.min(2, level);
        }
    }

    private final int lines;
    private final Random random;
    private final List<Explanation> explanations = new ArrayList<>();

    Suspects(int lines, long seed) {
        this.lines = lines;
        this.random = new Random(seed);
        explanations.add(new Explanation(List.of(), List.of(), 0.1));
        double pairs = lines * (lines - 1) / 2.0;
        for (int a = 0; a < lines; a++) {
            explanations.add(new Explanation(List.of(Set.of(a)), List.of(2), 0.5 / lines));
            for (int b = a + 1; b < lines && lines <= MOST_LINES_FOR_PAIRS; b++) {
                explanations.add(new Explanation(List.of(Set.of(a, b)), List.of(2), 0.2 / pairs));
                for (List<Integer> levels : List.of(List.of(2, 2), List.of(1, 1), List.of(2, 1), List.of(1, 2))) {
                    explanations.add(new Explanation(List.of(Set.of(a), Set.of(b)), levels, 0.05 / pairs));
                }
            }
        }
    }

    /** Notes how many items went badly, and how many well, with these changes undone. */
    void observe(Set<Integer> undone, int bad, int good) {
        for (Explanation explanation : explanations) {
            int level = explanation.level(undone);
            explanation.counts[2 * level] += bad;
            explanation.counts[2 * level + 1] += good;
            double[] logs = RATES.stream()
                    .mapToDouble(rates -> IntStream.range(0, 6)
                            .mapToDouble(i -> rates[i] * explanation.counts[i])
                            .reduce(0, Double::sum))
                    .toArray();
            double most = Arrays.stream(logs).max().orElseThrow();
            explanation.weight = explanation.logPrior
                    + most
                    + StrictMath.log(Arrays.stream(logs)
                            .map(log -> StrictMath.exp(log - most))
                            .reduce(0, Double::sum));
        }
        explanations.sort(Comparator.comparingDouble(explanation -> -explanation.weight));
        double most = explanations.get(0).weight;
        explanations.forEach(explanation -> explanation.weight = StrictMath.exp(explanation.weight - most));
        double total = explanations.stream()
                .mapToDouble(explanation -> explanation.weight)
                .reduce(0, Double::sum);
        explanations.forEach(explanation -> explanation.weight /= total);
    }

    /** The causes of the likeliest explanation. */
    List<Set<Integer>> likeliest() {
        return Collections.max(byCauses().entrySet(), Map.Entry.comparingByValue())
                .getKey();
    }

    /**
     * The changes to undo next: those about whose effect the likely explanations disagree most. Empty once it is sure.
     *
     * @param oneAtATime whether to undo only single lines
     */
    Optional<Set<Integer>> next(boolean oneAtATime) {
        if (Collections.max(byCauses().values()) >= SURE) {
            return Optional.empty();
        }
        List<Explanation> likely = oneAtATime
                ? explanations
                : explanations.subList(0, Math.min(explanations.size(), Math.max(MOST_WEIGHED, lines + 1)));
        List<Set<Integer>> versions =
                oneAtATime ? IntStream.range(0, lines).mapToObj(Set::of).toList() : versions();
        return versions.stream()
                .map(undone -> Map.entry(undone, variance(likely, undone)))
                .max(Map.Entry.comparingByValue())
                .filter(best -> best.getValue() >= LEAST_VARIANCE)
                .map(Map.Entry::getKey);
    }

    /** Random halves, to narrow the field, and those that put the leading explanations' lines to the test. */
    private List<Set<Integer>> versions() {
        List<Set<Integer>> versions = new ArrayList<>();
        for (int i = 0; i < RANDOM_VERSIONS; i++) {
            double share = i % 2 == 0 ? 0.5 : 0.3;
            versions.add(where(line -> random.nextDouble() < share));
        }
        for (Explanation leading : explanations.subList(0, Math.min(4, explanations.size()))) {
            Set<Integer> own = where(line -> leading.causes.stream().anyMatch(cause -> cause.contains(line)));
            for (Set<Integer> part : Stream.concat(
                            Stream.of(own), own.stream().sorted().map(Set::of))
                    .toList()) {
                versions.add(part);
                versions.add(where(line -> !part.contains(line)));
                versions.add(where(line -> !part.contains(line) && random.nextBoolean()));
                versions.add(where(line -> part.contains(line) || random.nextBoolean()));
            }
        }
        return versions;
    }

    private Set<Integer> where(IntPredicate test) {
        return IntStream.range(0, lines).filter(test).boxed().collect(Collectors.toUnmodifiableSet());
    }

    private Map<List<Set<Integer>>, Double> byCauses() {
        Map<List<Set<Integer>>, Double> weights = new LinkedHashMap<>();
        explanations.forEach(explanation -> weights.merge(explanation.causes, explanation.weight, Double::sum));
        return weights;
    }

    private static double variance(List<Explanation> likely, Set<Integer> undone) {
        double total = 0;
        double mean = 0;
        double square = 0;
        for (Explanation explanation : likely) {
            double harm = explanation.level(undone) / 2.0;
            total += explanation.weight;
            mean += explanation.weight * harm;
            square += explanation.weight * harm * harm;
        }
        return square / total - (mean / total) * (mean / total);
    }

    private static List<double[]> rates() {
        List<double[]> rates = new ArrayList<>();
        for (double without : new double[] {0.01, 0.03, 0.06, 0.12, 0.2, 0.35, 0.5, 0.7}) {
            for (double with : new double[] {0.1, 0.2, 0.3, 0.4, 0.55, 0.7, 0.85, 0.98}) {
                if (with > without + 0.08) {
                    rates.add(DoubleStream.of(without, (without + with) / 2, with)
                            .flatMap(rate -> DoubleStream.of(rate, 1 - rate))
                            .map(StrictMath::log)
                            .toArray());
                }
            }
        }
        return rates;
    }
}
