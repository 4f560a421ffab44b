package dev.personaunit.goal.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.suite.internal.BlameRun;
import dev.personaunit.suite.internal.FailedRun;
import dev.personaunit.suite.internal.RunOptions;
import dev.personaunit.suite.internal.SuiteDefinition;
import dev.personaunit.suite.internal.TestSelector;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Finds the lines of the prompt that made last runs fail. */
public final class BlameGoal {

    private BlameGoal() {}

    /** Blames the wanted suite, or each that failed.
     *
     * @param testsOf runs a Java suite's tests with {@code personaunit.blame} set, since only they can start its product */
    public static void run(Reactor reactor, Optional<String> wanted, BiConsumer<String, TestSelector> testsOf) {
        RunOptions options = reactor.current();
        List<NamedSuite> failed = reactor.suitesWithRuns(wanted).stream()
                .filter(suite -> wanted.isPresent()
                        || FailedRun.read(options.outputOf(suite.name())).isPresent())
                .toList();
        if (wanted.isEmpty()
                && reactor.modules().stream()
                        .allMatch(module -> Reactor.runsIn(module).stream()
                                .allMatch(name ->
                                        FailedRun.read(module.outputOf(name)).isEmpty()))) {
            throw new PersonaUnitException("There is nothing to blame: no suite's last whole run has failed a gate.");
        }
        NamedSuite.forEach(failed, suite -> blame(suite, reactor, testsOf));
    }

    private static void blame(NamedSuite suite, Reactor reactor, BiConsumer<String, TestSelector> testsOf) {
        RunOptions options = reactor.current();
        TestSelector tests = BlameRun.failedRun(suite.name(), options).tests();
        String file = reactor.lastRun(suite).file();
        if (tests != null) {
            BlameRun.forget(suite.name(), options);
            testsOf.accept(suite.name(), tests);
            if (!Files.exists(options.outputOf(suite.name()).resolve(BlameRun.FILE))) {
                throw new PersonaUnitException(
                        "The tests of " + suite.name() + " could not blame its last run. Their output above says why.");
            }
        } else if (file != null) {
            SuiteDefinition definition =
                    NamedSuite.ofFile(options.module().resolve(file)).load();
            BlameRun.run(definition, definition.plan(), options);
        } else {
            throw new PersonaUnitException("Your own code runs the suite " + suite.name()
                    + ", so run that again with -Dpersonaunit.blame=true.");
        }
    }
}
