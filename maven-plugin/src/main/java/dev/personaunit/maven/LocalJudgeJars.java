package dev.personaunit.maven;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.goal.internal.ClassPath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;
import org.jspecify.annotations.Nullable;

/** Resolves the local judge when a suite file first asks for it, so that no other build downloads its libraries. */
final class LocalJudgeJars {
    /** One for the JVM, since only one class loader can load a native library. */
    private static @Nullable ClassLoader loader;

    private LocalJudgeJars() {}

    static synchronized ClassLoader loader(
            RepositorySystem repositories, MavenSession session, MavenProject module, String version) {
        if (loader == null) {
            String artifact = "dev.personaunit:personaunit-local-judge:" + version;
            // This plugin's jar holds the framework, and the judge must share its classes.
            Dependency judge = new Dependency(new DefaultArtifact(artifact), "runtime")
                    .setExclusions(List.of(new Exclusion("dev.personaunit", "personaunit-framework", "*", "*")));
            DependencyRequest request = new DependencyRequest(
                    new CollectRequest(List.of(judge), null, module.getRemotePluginRepositories()), null);
            try {
                List<Path> jars =
                        repositories
                                .resolveDependencies(session.getRepositorySession(), request)
                                .getArtifactResults()
                                .stream()
                                .map(result -> result.getArtifact().getFile().toPath())
                                .toList();
                loader = ClassPath.loader(jars, LocalJudgeJars.class.getClassLoader());
            } catch (DependencyResolutionException | IOException e) {
                throw new PersonaUnitException(
                        "The local judge needs " + artifact + ", which Maven cannot resolve. In PersonaUnit's clone,"
                                + " run: mvn install -DskipTests -pl local-judge -am. Maven said: " + e.getMessage(),
                        e);
            }
        }
        return loader;
    }
}
