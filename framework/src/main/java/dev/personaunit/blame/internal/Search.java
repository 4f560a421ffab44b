package dev.personaunit.blame.internal;

import dev.personaunit.metric.internal.Item;
import dev.personaunit.stats.internal.SignBet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Looks for the lines behind one symptom, on a share of its failing items. What it finds is yet to be confirmed. */
final class Search {
    private static final int ITEMS_AT_ONCE = 6;
    private static final int MOST_PAIRS = 96;

    /** Evidence that undoing everything helps: enough to go on at once, and enough when the pairs run out. */
    private static final double CLEAR = 10;

    private static final double LIKELY = 2;

    private final Symptom<?> symptom;
    private final Trials trials;

    private final List<List<Item>> groups;
    private final Suspects suspects;

    /** For each version, the group that it began with. */
    private final Map<Set<Integer>, Integer> starts = new HashMap<>();

    private final Map<Set<Integer>, List<Double>> harms = new LinkedHashMap<>();
    private int runs;

    Search(Symptom<?> symptom, Trials trials, int lines, long seed) {
        this.symptom = symptom;
        this.trials = trials;

        this.groups = symptom.forSearch();
        this.suspects = new Suspects(lines, seed);
    }

    /** Compares fresh calls of the full change with calls of the old prompt, item by item. */
    boolean undoingHelps(Set<Integer> all) {
        starts.putAll(Map.of(Set.of(), 0, all, 0));
        SignBet bet = new SignBet();
        for (int pairs = 0;
                pairs < MOST_PAIRS && bet.wealth() < CLEAR && !bet.isHopeless() && !trials.areSpent();
                pairs += Symptom.PAIRS_AT_ONCE) {
            List<Double> full = run(Set.of(), Symptom.PAIRS_AT_ONCE);
            List<Double> old = run(all, Symptom.PAIRS_AT_ONCE);
            IntStream.range(0, full.size()).forEach(i -> bet.add(full.get(i), old.get(i)));
        }
        return bet.wealth() > LIKELY;
    }

    /** The likeliest causes; none if no line seems to matter. */
    List<Set<Integer>> causes(boolean oneAtATime) {
        if (harms.isEmpty()) {
            List<Double> unused = run(Set.of(), 2 * Symptom.PAIRS_AT_ONCE);
        }
        // An item went badly if it did no better than the full change does on average.
        double usual = harms.getOrDefault(Set.of(), List.of()).stream()
                        .mapToDouble(Double::doubleValue)
                        .filter(Double::isFinite)
                        .average()
                        .orElse(Double.NaN)
                - 1e-9;
        if (Double.isNaN(usual)) {
            return List.of();
        }
        BiConsumer<Set<Integer>, List<Double>> observe = (undone, values) -> suspects.observe(
                undone, (int) values.stream().filter(harm -> harm >= usual).count(), (int)
                        values.stream().filter(harm -> harm < usual).count());
        harms.forEach(observe);
        while (!trials.areSpent()) {
            Optional<Set<Integer>> next = suspects.next(oneAtATime);
            if (next.isEmpty()) {
                break;
            }
            observe.accept(next.get(), run(next.get(), ITEMS_AT_ONCE));
        }
        return suspects.likeliest();
    }

    /** Runs the next groups under a version. It goes round them all before it draws again from any. */
    private List<Double> run(Set<Integer> undone, int count) {
        int start = starts.computeIfAbsent(undone, version -> runs);
        List<Double> known = harms.computeIfAbsent(undone, version -> new ArrayList<>());
        int from = known.size();
        IntStream.range(from, from + count)
                .boxed()
                .collect(Collectors.groupingBy(
                        i -> i / groups.size(),
                        TreeMap::new,
                        Collectors.mapping(i -> groups.get((start + i) % groups.size()), Collectors.toList())))
                .forEach((draw, some) ->
                        Arrays.stream(symptom.harms(some, undone, draw)).forEach(known::add));
        runs += count;
        return List.copyOf(known.subList(from, known.size()));
    }
}
