package dev.personaunit.maven;

import dev.personaunit.goal.internal.InitGoal;
import java.util.Optional;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Writes a first suite file that passes with no key or model, and prints the lines that the POM lacks. Overwrites nothing. */
@Mojo(
        name = "init",
        requiresProject = false,
        aggregator = true,
        requiresDependencyCollection = ResolutionScope.TEST,
        threadSafe = true)
public final class InitMojo extends PersonaUnitMojo {
    /** The name of the new suite. */
    @Parameter(property = "personaunit.suite", defaultValue = "assistant")
    private String suite = "";

    @Override
    protected void run() {
        InitGoal.run(options(), suite, version, hasPom() ? Optional.of(Poms.of(project, version)) : Optional.empty());
    }
}
