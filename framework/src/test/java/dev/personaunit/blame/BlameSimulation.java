package dev.personaunit.blame;

import dev.personaunit.gate.Gate;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Hashes;
import dev.personaunit.internal.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * Prints the figures of docs/reference/blame.md: seeded trials through the real code. Its arguments are the number of trials
 * of each case, and the first seed.
 */
public final class BlameSimulation {
    private static final int ITEMS = 600;

    private record Case(String name, int guilty, boolean together, boolean approved, double baselineAccuracy) {}

    private BlameSimulation() {}

    public static void main(String[] arguments) throws IOException {
        int trials = Integer.parseInt(arguments[0]);
        long firstSeed = Long.parseLong(arguments[1]);
        Path folder = Files.createTempDirectory("blame");
        System.out.println(
                "| Case | Exactly right | An innocent line named | Median calls | Most calls |\n|---|--:|--:|--:|--:|");
        for (Case each : List.of(
                new Case("One line", 1, false, true, 1),
                new Case("One line, with a fifth of baselines wrong", 1, false, true, 0.8),
                new Case("Two lines that harm only together", 2, true, true, 1),
                new Case("Two separate lines", 2, false, true, 1),
                new Case("Only the model got worse", 0, false, true, 1),
                new Case("One line, and no approved run", 1, false, false, 1),
                new Case("No line, and no approved run", 0, false, false, 1))) {
            int right = 0;
            int innocent = 0;
            List<Integer> calls = new ArrayList<>();
            for (long seed = firstSeed; seed < firstSeed + trials; seed++) {
                List<String> guilty = new Random(Hashes.brief("" + seed).hashCode())
                        .ints(0, 12)
                        .distinct()
                        .limit(each.guilty())
                        .mapToObj(BlameTrial::rule)
                        .toList();
                BlameTrial trial = new BlameTrial(folder, ITEMS, seed);
                Set<Set<String>> causes = blame(each, guilty, trial);
                Set<Set<String>> expected = each.together()
                        ? Set.of(Set.copyOf(guilty))
                        : guilty.stream().map(Set::of).collect(Collectors.toSet());
                right += causes.equals(expected) ? 1 : 0;
                innocent += causes.stream().allMatch(guilty::containsAll) ? 0 : 1;
                calls.add(trial.calls.get());
            }
            Collections.sort(calls);
            System.out.println("| "
                    + String.join(
                            " | ",
                            each.name(),
                            Text.percent((double) right / trials),
                            Text.percent((double) innocent / trials),
                            Text.number(calls.get(trials / 2)),
                            Text.number(calls.get(trials - 1)))
                    + " |");
        }
    }

    private static Set<Set<String>> blame(Case each, List<String> guilty, BlameTrial trial) {
        trial.baselineAccuracy = each.baselineAccuracy();
        AtomicFiles.delete(trial.folder.resolve("approved/tutor.json"));
        if (each.approved()) {
            trial.approve(BlameTrial.OLD, prompt -> 0.05);
        }
        ToDoubleFunction<String> breakage = prompt -> {
            long present = guilty.stream().filter(prompt::contains).count();
            long causes = each.together() || guilty.isEmpty() ? (present == guilty.size() ? 1 : 0) : present;
            return 1 - 0.95 * Math.pow(0.65 / 0.95, (double) causes);
        };
        return BlameTrial.causes(trial.runAndBlame(trial.suite(
                BlameTrial.changed(),
                breakage,
                each.approved() ? Gate.noRegression() : Gate.below("breakageRate", 0.1))));
    }
}
