package dev.personaunit.suite;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.suite.internal.file.SuiteFiles;
import java.nio.file.Path;
import java.util.Map;

/**
 * A subject, a judge and benchmarks with gates, to run from plain Java. It is the same core that suite files and
 * {@code @RobustnessSuite} classes run on.
 *
 * <pre>{@code
 * Suite.named("support")
 *         .subject(assistant)
 *         .add(Perg.on("starter").gate(Gate.below("breakageRate", 0.10)))
 *         .build()
 *         .run()
 *         .assertPassed();
 * }</pre>
 *
 * <p>Do not implement this interface.
 */
public interface Suite {

    /** Starts a suite. Its name is that of its output folder, its recordings folder and its approved run. */
    static SuiteBuilder named(String name) {
        return new SuiteBuilder(name);
    }

    /**
     * Reads a suite file.
     *
     * @throws PersonaUnitException if it is missing or wrong, naming the line
     */
    static Suite load(Path file) {
        return SuiteFiles.read(file, System::getenv);
    }

    /** Runs it under the {@code personaunit.*} system properties, and writes the reports. */
    default SuiteResult run() {
        return run(Map.of());
    }

    /**
     * Runs it with these properties, such as {@code personaunit.mode}, in place of the system's.
     *
     * @throws PersonaUnitException if it cannot start, as when a dataset is malformed or a gate names no metric
     */
    SuiteResult run(Map<String, String> properties);
}
