package dev.personaunit.blame.internal;

import dev.personaunit.blame.internal.Confirmation.Cause;
import dev.personaunit.internal.Hashes;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Text;
import dev.personaunit.run.internal.Evaluation;
import dev.personaunit.run.internal.Evaluator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the lines at fault for each failed metric: a search, then a confirmation, then a measurement. */
public final class Blame {
    /** A small suite's one run is too little to search with. */
    private static final int LEAST_ITEM_RUNS = 300;

    /** The shares of the allowance by which the search and the confirmation must end. */
    private static final double SEARCH_SHARE = 0.5;

    private static final double CONFIRMATION_SHARE = 0.93;

    private static final String NOT_THE_PROMPT =
            "Undoing the whole change to the prompt does not help, so look at the model, its parameters and the data.";

    private final PromptChanges changes;
    private final boolean hasOldPrompt;
    private final List<FailedMetric> failures;
    private final Map<String, Evaluation<?>> evaluations = new HashMap<>();
    private final long seed;
    private final Consumer<String> log;

    /** Without an old prompt, every line is a change, and they are removed one at a time. */
    public Blame(
            PromptChanges changes,
            boolean hasOldPrompt,
            List<FailedMetric> failures,
            List<Evaluation<?>> plan,
            long seed,
            Consumer<String> log) {
        this.changes = changes;
        this.hasOldPrompt = hasOldPrompt;
        this.failures = failures;
        this.seed = seed;
        this.log = log;
        plan.forEach(evaluation -> evaluations.putIfAbsent(evaluation.id(), evaluation));
    }

    static Set<Integer> union(Stream<Set<Integer>> sets) {
        return sets.flatMap(Set::stream).collect(Collectors.toUnmodifiableSet());
    }

    /** The most items that it will run: as many as the largest evaluation that failed has. */
    public int allowance() {
        return failures.stream()
                .flatMap(failed -> Stream.ofNullable(evaluations.get(failed.evaluation())))
                .mapToInt(evaluation -> evaluation.cases().size())
                .reduce(LEAST_ITEM_RUNS, Math::max);
    }

    public BlameFindings find(Evaluator evaluator) {
        // Another failure gets other draws, so that one's recordings, perhaps of an older model, are never held against
        // new calls.
        int firstRepeat =
                1_000 + Integer.parseInt(Hashes.brief(Json.compact(failures)).substring(0, 7), 16);
        Trials trials = new Trials(evaluator, changes, firstRepeat, log);
        BlameFindings findings = new BlameFindings(changes);
        Map<String, Set<String>> searched = new HashMap<>();
        Map<Symptom<?>, List<Cause>> found = new LinkedHashMap<>();
        for (FailedMetric failed : failures) {
            Evaluation<?> evaluation = evaluations.get(failed.evaluation());
            if (evaluation == null
                    || evaluation.metrics().stream()
                            .noneMatch(metric -> metric.name().equals(failed.metric()))) {
                findings.unexplained(
                        failed,
                        "Only a test's body defines this metric, and blame runs no test. Declare it on the benchmark.");
            } else if (changes.size() == 0) {
                findings.unexplained(failed, whyNoChange());
            } else {
                Symptom<?> symptom = new Symptom<>(
                        failed,
                        evaluation,
                        trials,
                        searched.computeIfAbsent(evaluation.id(), id -> new HashSet<>()),
                        seed);
                List<Set<Integer>> known = found.values().stream().findFirst().orElse(List.of()).stream()
                        .map(Cause::lines)
                        .toList();
                Optional.of(explain(symptom, known, trials, findings))
                        .filter(causes -> !causes.isEmpty())
                        .ifPresent(causes -> found.put(symptom, causes));
            }
        }
        trials.allow(allowance());
        Set<Integer> guilty =
                union(found.values().stream().flatMap(List::stream).map(Cause::lines));
        found.forEach((symptom, causes) -> measure(symptom, causes, guilty, findings));
        return findings;
    }

    private String whyNoChange() {
        if (!hasOldPrompt) {
            return "The prompt has no line to remove.";
        }
        return changes.arePartial()
                ? "No line that recurs in the prompt has changed, and blame cannot see into lines that differ from call to call."
                : "The prompt is the approved run's, so look at what else changed.";
    }

    /** Tries the causes of an earlier symptom before it searches. */
    private List<Cause> explain(Symptom<?> symptom, List<Set<Integer>> known, Trials trials, BlameFindings findings) {
        String name = symptom.failed.evaluation() + " " + symptom.metric.name();
        Confirmation confirmation = new Confirmation(symptom, trials);
        trials.allow((int) (CONFIRMATION_SHARE * allowance()));
        List<Cause> causes = confirmation.of(known, failures.size());
        if (!causes.isEmpty()) {
            return causes;
        }
        if (trials.areSpent()) {
            findings.unexplained(
                    symptom.failed,
                    "The other metrics took all the calls allowed. Mend what they show, and run the suite again.");
            return List.of();
        }
        trials.allow(trials.used() + (int) (SEARCH_SHARE * (allowance() - trials.used())));
        log.accept(name + ": searching");
        Search search = new Search(symptom, trials, changes.size(), seed);
        if (hasOldPrompt && !search.undoingHelps(changes.all())) {
            findings.unexplained(symptom.failed, NOT_THE_PROMPT);
            return List.of();
        }
        List<Set<Integer>> suspected = search.causes(!hasOldPrompt);
        log.accept(name + ": testing " + Text.count(union(suspected.stream()).size(), "suspect") + " on other items");
        trials.allow((int) (CONFIRMATION_SHARE * allowance()));
        causes = confirmation.of(suspected, failures.size());
        if (trials.areSpent() && causes.size() < suspected.size()) {
            findings.ranOut(symptom.failed, causes.isEmpty());
        } else if (causes.isEmpty() && hasOldPrompt && confirmation.isUseless(changes.all())) {
            findings.unexplained(symptom.failed, NOT_THE_PROMPT);
        } else if (causes.isEmpty()) {
            findings.unexplained(
                    symptom.failed,
                    (hasOldPrompt ? "Undoing the whole change seemed to help, but no line's" : "No line's")
                            + " harm was confirmed on other items. It may be spread over many lines, or too few items failed: a confirmation needs about ten.");
        }
        return causes;
    }

    private static void measure(Symptom<?> symptom, List<Cause> causes, Set<Integer> guilty, BlameFindings findings) {
        Set<Integer> all = union(causes.stream().map(Cause::lines));
        for (Cause cause : causes) {
            Set<Integer> others =
                    union(causes.stream().filter(other -> !other.equals(cause)).map(Cause::lines));
            findings.cause(symptom, cause.lines(), symptom.contrast(cause.groups(), others, all));
        }
        findings.suggestion(symptom, guilty, symptom.contrast(causes.get(0).groups(), Set.of(), guilty));
    }
}
