package dev.personaunit.maven;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** A goal that acts on all of a module's suites, or on one. */
abstract class SuiteMojo extends PersonaUnitMojo {
    /** The one suite to act on: a suite file's path, or a suite's name. By default, all. */
    @Parameter(property = "personaunit.suite")
    private @Nullable String suite;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true)
    private @Nullable MojoExecution execution;

    /** Named on the command line, a goal that needs no POM is executed only once, for the whole build. */
    @Override
    List<MavenProject> modules() {
        boolean once = Objects.requireNonNull(execution).getSource() == MojoExecution.Source.CLI;
        return once ? session.getProjects() : super.modules();
    }

    Optional<String> suite() {
        return Optional.ofNullable(suite).map(String::strip).filter(name -> !name.isEmpty());
    }
}
