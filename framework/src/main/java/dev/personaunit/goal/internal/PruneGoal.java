package dev.personaunit.goal.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.internal.recording.Recordings;
import dev.personaunit.suite.internal.LastRun;
import dev.personaunit.suite.internal.RunOptions;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Removes unused recordings. They were paid for, so any doubt about which are unused is a refusal. */
public final class PruneGoal {
    private PruneGoal() {}

    public static void run(Reactor reactor, Optional<String> wanted) {
        NamedSuite.forEach(
                reactor.suitesWithRuns(wanted), suite -> prune(suite, reactor.lastRun(suite), reactor.current()));
    }

    private static void prune(NamedSuite suite, LastRun run, RunOptions options) {
        if (run.notPrunable() != null || run.recordings() == null) {
            throw refusal(suite, "its last run does not show which recordings are unused. " + run.notPrunable());
        }
        if (run.inputs() == null) {
            throw refusal(suite, "an earlier release made its last run, and did not note the files that it read.");
        }
        run.changedInput(options.module()).ifPresent(input -> {
            throw refusal(suite, input + " has changed since the last run.");
        });
        Instant started = Instant.ofEpochMilli(run.startedAt());
        Path output = options.outputOf(suite.name());
        Path folder = options.module().resolve(run.recordings());
        Set<String> used =
                Disk.read(output.resolve(LastRun.USED_RECORDINGS)).lines().collect(Collectors.toSet());
        Instant ended = Disk.modified(output.resolve(LastRun.FILE));
        for (Path file : Disk.filesUnder(folder)) {
            String name = Disk.name(file);
            // A file that was moved or unpacked keeps its old time, and only its folder shows that it arrived.
            if (name.endsWith(".json")
                    && !used.contains(name.replace(".json", ""))
                    && (Disk.modified(file).isAfter(started)
                            || Disk.modified(file.resolveSibling("")).isAfter(ended))) {
                throw refusal(suite, "recordings have arrived in " + folder + " since the last run.");
            }
        }
        int removed = new Recordings(folder).prune(used);
        options.log()
                .accept("Suite " + suite.name() + ": removed " + Text.count(removed, "unused recording") + " from "
                        + folder);
    }

    private static PersonaUnitException refusal(NamedSuite suite, String reason) {
        return new PersonaUnitException(
                "Nothing of " + suite.name() + " was pruned: " + reason + " Run the whole suite, then prune again.");
    }
}
