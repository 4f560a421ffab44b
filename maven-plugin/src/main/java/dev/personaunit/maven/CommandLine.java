package dev.personaunit.maven;

import dev.personaunit.internal.Text;
import dev.personaunit.suite.internal.MavenCommands;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Works out how to reach a module again from where this build was started. */
final class CommandLine {
    private CommandLine() {}

    static MavenCommands of(
            MavenSession session, MavenProject module, String version, Function<String, @Nullable String> property) {
        File top = session.getRequest().getPom();
        boolean amongOthers =
                top != null && module.getFile() != null && !absolute(top).equals(absolute(module.getFile()));
        // Maven knows a plugin's prefix only from the POM that it starts with.
        boolean knowsPrefix = !amongOthers && module.getPlugin(Poms.OURS) != null;
        return new MavenCommands(
                maven(session.getRequest()),
                amongOthers ? selector(session, module) : null,
                knowsPrefix ? "personaunit" : Poms.OURS + ":" + version,
                amongOthers,
                Poms.of(module, version).failsafeShare(property));
    }

    private static String maven(MavenExecutionRequest request) {
        Path start = Path.of("").toAbsolutePath();
        StringBuilder command = new StringBuilder(Files.isExecutable(start.resolve("mvnw")) ? "./mvnw" : "mvn");
        if (request.getPom() != null && !absolute(request.getPom()).equals(start.resolve("pom.xml"))) {
            Path pom = absolute(request.getPom());
            Path shown = pom.startsWith(start) ? start.relativize(pom) : pom;
            command.append(" -f ").append(Text.shellWord(shown.toString()));
        }
        List<String> profiles = new ArrayList<>(request.getActiveProfiles());
        // Those that the settings activate are in the request too, and need no repeating.
        request.getProfiles().forEach(profile -> profiles.remove(profile.getId()));
        request.getInactiveProfiles().forEach(profile -> profiles.add("!" + profile));
        if (!profiles.isEmpty()) {
            command.append(' ').append(Text.shellWord("-P" + String.join(",", profiles)));
        }
        return command.toString();
    }

    private static String selector(MavenSession session, MavenProject module) {
        boolean shared = session.getAllProjects().stream()
                .anyMatch(
                        other -> !other.equals(module) && other.getArtifactId().equals(module.getArtifactId()));
        return (shared ? module.getGroupId() : "") + ":" + module.getArtifactId();
    }

    private static Path absolute(File file) {
        return file.toPath().toAbsolutePath().normalize();
    }
}
