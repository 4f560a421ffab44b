package dev.personaunit.assertions;

import dev.personaunit.gate.internal.TestScope;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.Outcome;
import java.util.stream.Stream;

/** Failures that point at the user's test. */
final class AssertionFailures {
    private AssertionFailures() {}

    /** An outcome's failure: what is wrong, the item, and how to run it alone. */
    static String of(Outcome outcome, String complaint, String description) {
        return Text.printable(
                outcome.id() + " " + complaint + "\n" + description.indent(2) + TestScope.rerun(outcome.id()));
    }

    /** Drops the frames of our assertions. */
    static AssertionError trimmed(AssertionError failure) {
        failure.setStackTrace(Stream.of(failure.getStackTrace())
                .dropWhile(frame -> frame.getClassName()
                        .matches("dev\\.personaunit\\.assertions\\.\\w*Assert(ions)?(\\$.*)?|org\\.assertj\\..*"))
                .toArray(StackTraceElement[]::new));
        return failure;
    }
}
