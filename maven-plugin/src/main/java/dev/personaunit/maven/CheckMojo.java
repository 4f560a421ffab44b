package dev.personaunit.maven;

import dev.personaunit.goal.internal.CheckGoal;
import dev.personaunit.goal.internal.JavaSuites;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Fails the build unless every suite of the module ran in this build and passed. With personaunit.inputs, merges the shards in those folders. Calls no model. */
@Mojo(
        name = "check",
        defaultPhase = LifecyclePhase.VERIFY,
        requiresProject = false,
        requiresDependencyResolution = ResolutionScope.TEST,
        threadSafe = true)
public final class CheckMojo extends SuiteMojo {
    /** The names of suites that need not run in this build. */
    @Parameter(property = "personaunit.excludes")
    private List<String> excludes = List.of();

    @Parameter(defaultValue = "${project.testClasspathElements}", readonly = true)
    private List<String> testClassPath = List.of();

    @Parameter(defaultValue = "${plugin.version}", readonly = true)
    private String version = "";

    @Override
    protected void run() {
        CheckGoal check = new CheckGoal(
                reactor(),
                hasPom() ? Optional.of(Poms.of(project, version)) : Optional.empty(),
                session.getStartTime().toInstant(),
                Set.copyOf(excludes));
        check.run(
                suite(),
                this::property,
                () -> hasPom()
                        ? JavaSuites.compiledIn(
                                resolve(project.getBuild().getTestOutputDirectory()),
                                testClassPath.stream().map(this::resolve).toList())
                        : List.of());
    }
}
