package dev.personaunit.goal.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.gate.Verdict;
import dev.personaunit.gate.internal.ApprovedReplies;
import dev.personaunit.suite.internal.LastRun;
import dev.personaunit.suite.internal.RunOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Makes last runs the approved ones. */
public final class ApproveGoal {
    private ApproveGoal() {}

    public static void run(Reactor reactor, Optional<String> wanted) {
        RunOptions options = reactor.current();
        NamedSuite.forEach(reactor.suitesWithRuns(wanted), suite -> {
            LastRun run = reactor.lastRun(suite);
            run.changedInput(options.module()).ifPresent(input -> {
                throw new PersonaUnitException("The last run of " + suite.name() + " cannot be approved: " + input
                        + " has changed since. Run the suite again or, if it is gone, delete "
                        + options.outputOf(suite.name()) + ".");
            });
            Path file = run.approve(options.outputOf(suite.name()), options);
            Path replies = ApprovedReplies.beside(file).folder();
            options.log()
                    .accept("Approved the last run of " + suite.name()
                            + (run.verdict() == Verdict.FAILED ? ", which crossed a gate" : "") + ". Commit " + file
                            + (Files.isDirectory(replies) ? " and " + replies : ""));
        });
    }
}
