package dev.personaunit.maven;

import java.util.Optional;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that acts on all of a module's suites, or on one. */
abstract class SuiteMojo extends PersonaUnitMojo {
    /** The one suite to act on: a suite file's path, or a suite's name. By default, all. */
    @Parameter(property = "personaunit.suite")
    private @Nullable String suite;

    Optional<String> suite() {
        return Optional.ofNullable(suite).map(String::strip).filter(name -> !name.isEmpty());
    }
}
