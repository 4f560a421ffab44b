package dev.personaunit.suite;

import dev.personaunit.gate.GateResult;
import dev.personaunit.gate.Verdict;
import dev.personaunit.metric.Result;
import java.nio.file.Path;
import java.util.List;

/** What came of running a {@link Suite}. Its {@code toString} is the console's summary. */
public interface SuiteResult {

    /** The suite's verdict. */
    Verdict verdict();

    /**
     * The results of one kind, such as {@code PergResult.class}, in the order in which they ran. {@code Result.class}
     * gives all.
     */
    <R extends Result<?>> List<R> results(Class<R> kind);

    /** Every gate's verdict. */
    List<GateResult> gates();

    /** The folder that holds the reports. */
    Path reports();

    /**
     * Returns this if the suite passed.
     *
     * @throws AssertionError with the reasons, for any other verdict
     */
    SuiteResult assertPassed();
}
