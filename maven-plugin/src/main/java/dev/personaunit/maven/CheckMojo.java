package dev.personaunit.maven;

import dev.personaunit.goal.internal.CheckGoal;
import dev.personaunit.goal.internal.JavaSuites;
import dev.personaunit.goal.internal.NamedSuite;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Fails the build unless every suite of the module ran in this build and passed, and no other failed in it. With personaunit.inputs, merges the shards in those folders. Calls no model. */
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

    @Override
    protected void run() {
        CheckGoal check = new CheckGoal(
                reactor(),
                hasPom() ? Optional.of(Poms.of(project, version)) : Optional.empty(),
                session.getStartTime().toInstant(),
                Set.copyOf(excludes));
        check.run(suite(), this::property, this::javaSuites);
    }

    private List<NamedSuite> javaSuites() {
        if (!hasPom()) {
            return List.of();
        }
        Stream<Path> dependencies = project.getArtifacts().stream()
                .flatMap(artifact -> Stream.ofNullable(artifact.getFile()))
                .map(File::toPath);
        return JavaSuites.compiledIn(
                resolve(""),
                resolve(project.getBuild().getTestOutputDirectory()),
                Stream.concat(Stream.of(resolve(project.getBuild().getOutputDirectory())), dependencies)
                        .toList());
    }
}
