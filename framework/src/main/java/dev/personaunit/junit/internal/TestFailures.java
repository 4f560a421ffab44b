package dev.personaunit.junit.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.Text;
import dev.personaunit.suite.internal.RunOptions;
import dev.personaunit.suite.internal.RunOutput;

/** How a suite's failures reach the test runner. */
public final class TestFailures {
    private TestFailures() {}

    /** A failure whose message says it all: our own stack frames would only bury it. */
    public static AssertionError of(String message) {
        AssertionError failure = new AssertionError(Text.printable(message));
        failure.setStackTrace(new StackTraceElement[0]);
        return failure;
    }

    /** Writes reports that tell of a suite that could not run, without hiding the cause if that fails too. */
    public static void report(String suite, RunOptions options, RuntimeException cause) {
        try {
            RunOutput.error(suite, options, cause);
        } catch (PersonaUnitException unwritable) {
            cause.addSuppressed(unwritable);
        }
    }
}
