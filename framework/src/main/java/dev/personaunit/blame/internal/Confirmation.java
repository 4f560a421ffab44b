package dev.personaunit.blame.internal;

import dev.personaunit.metric.internal.Item;
import dev.personaunit.stats.internal.SignBet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tests suspected lines on items that no search has used, each against fresh calls of the same prompt with that line. */
record Confirmation(Symptom<?> symptom, Trials trials) {
    /** The chance that any innocent line is blamed, over all the tests. */
    private static final double FALSE_BLAME = 0.02;

    /**
     * Lines that were confirmed.
     *
     * @param groups those that its tests ran
     */
    record Cause(Set<Integer> lines, List<List<Item>> groups) {}

    /**
     * What is left of the suspected causes once each line has been tested.
     *
     * @param symptoms how many share the chance of false blame
     */
    List<Cause> of(List<Set<Integer>> suspected, int symptoms) {
        double needed = symptoms * Blame.union(suspected.stream()).size() / FALSE_BLAME;
        List<List<Item>> groups = symptom.forConfirmation();
        List<Cause> causes = new ArrayList<>();
        for (Set<Integer> cause : suspected) {
            // Another cause could break the same items, and so hide this one.
            Set<Integer> others = Blame.union(suspected.stream().filter(other -> !other.equals(cause)));
            Map<Integer, Integer> pairs = new TreeMap<>();
            for (int line : new TreeSet<>(cause)) {
                pairsToConfirm(new SignBet(), groups, others, Blame.union(Stream.of(others, Set.of(line))), needed)
                        .ifPresent(count -> pairs.put(line, count));
            }
            if (!pairs.isEmpty()) {
                causes.add(new Cause(Set.copyOf(pairs.keySet()), groups.subList(0, Collections.max(pairs.values()))));
            }
        }
        return causes;
    }

    /** Whether even these items give no sign that undoing all these changes helps. */
    boolean isUseless(Set<Integer> undone) {
        SignBet bet = new SignBet();
        pairsToConfirm(bet, symptom.forConfirmation(), Set.of(), undone, 1 / FALSE_BLAME);
        return bet.wealth() < 1;
    }

    private OptionalInt pairsToConfirm(
            SignBet bet, List<List<Item>> groups, Set<Integer> with, Set<Integer> without, double needed) {
        for (int from = 0;
                from < groups.size() && !bet.isHopeless() && !trials.areSpent();
                from += Symptom.PAIRS_AT_ONCE) {
            List<List<Item>> some = groups.subList(from, Math.min(groups.size(), from + Symptom.PAIRS_AT_ONCE));
            double[] worse = symptom.harms(some, with, 0);
            double[] better = symptom.harms(some, without, 0);
            IntStream.range(0, some.size()).forEach(i -> bet.add(worse[i], better[i]));
            if (bet.wealth() >= needed) {
                return OptionalInt.of(from + some.size());
            }
        }
        return OptionalInt.empty();
    }
}
