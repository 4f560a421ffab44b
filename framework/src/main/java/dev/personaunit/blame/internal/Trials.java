package dev.personaunit.blame.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.Evaluator;
import dev.personaunit.run.internal.Rerun;
import dev.personaunit.run.internal.SharedWork;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs items under versions of the prompt, within an allowance. Each call is fresh: none is one that the failed run made. */
final class Trials {

    private static final int ITEMS_BETWEEN_REPORTS = 50;

    /** Draws tell apart runs of one item under one version. */
    private record Key(String evaluation, String item, Set<Integer> undone, int draw) {}

    private final Evaluator evaluator;
    private final PromptChanges changes;
    private final int firstRepeat;
    private final Consumer<String> log;
    private final Map<Key, ItemResult<?>> results = new HashMap<>();
    private final Map<Set<Integer>, SharedWork> shared = new HashMap<>();
    private int allowance;

    Trials(Evaluator evaluator, PromptChanges changes, int firstRepeat, Consumer<String> log) {
        this.log = log;
        this.evaluator = evaluator;
        this.changes = changes;
        this.firstRepeat = firstRepeat;
    }

    /** How many items have been run. */
    int used() {
        return results.size();
    }

    /** Runs no more items once this many have been run in all. */
    void allow(int total) {
        allowance = total;
    }

    boolean areSpent() {
        return used() >= allowance;
    }

    /** The outcomes of each group of items. One in error, or past the allowance, has none. */
    @SuppressWarnings("unchecked") // The key names the evaluation.
    <O extends Outcome> List<List<O>> run(
            Evaluation<O> evaluation, List<List<Item>> groups, Set<Integer> undone, int draw) {
        Function<Item, Key> key = item -> new Key(evaluation.id(), item.id(), undone, draw);
        Set<Item> missing = groups.stream()
                .flatMap(List::stream)
                .filter(item -> !results.containsKey(key.apply(item)))
                .limit(Math.max(0, allowance - used()))
                .collect(Collectors.toSet());
        if (!missing.isEmpty()) {
            Rerun rerun = new Rerun(
                    prompt -> changes.undo(prompt, undone),
                    firstRepeat + draw,
                    shared.computeIfAbsent(undone, version -> new SharedWork()));
            evaluator
                    .rerun(evaluation, missing::contains, rerun)
                    .forEach(result -> results.put(key.apply(result.item()), result));
            check();
            if (used() % ITEMS_BETWEEN_REPORTS < missing.size()) {
                log.accept(Text.count(used(), "item") + " run");
            }
        }
        return groups.stream()
                .map(group -> group.stream()
                        .flatMap(item -> Stream.ofNullable((ItemResult<O>) results.get(key.apply(item))))
                        .flatMap(result -> result.outcomes().stream())
                        .toList())
                .toList();
    }

    /** Either would otherwise look like a prompt whose lines make no difference. */
    private void check() {
        evaluator.cutShort().ifPresent(ending -> {
            throw new PersonaUnitException(ending.reason());
        });
        List<String> errors = results.values().stream()
                .flatMap(result -> result.error().stream())
                .sorted()
                .toList();
        if (errors.size() > Math.max(5, used() / 4)) {
            throw new PersonaUnitException(errors.size() + " of " + Text.count(used(), "item")
                    + " ended in error. One of them: " + errors.get(0));
        }
        if (used() >= Symptom.PAIRS_AT_ONCE && !changes.showIn(evaluator.prompt())) {
            throw new PersonaUnitException(
                    "The product does not send the system prompt of the failed run. Give blame the same properties and environment as that run.");
        }
    }
}
