package dev.personaunit.maven;

import dev.personaunit.internal.Text;
import dev.personaunit.suite.internal.MavenCommands;
import dev.personaunit.suite.internal.RunOptions;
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
        List<String> profiles = profiles(request);
        if (!profiles.isEmpty()) {
            command.append(' ').append(Text.shellWord("-P" + String.join(",", profiles)));
        }
        return command.toString();
    }

    /** The options that would start another Maven on this build, with the same settings and properties. */
    static List<String> options(MavenSession session) {
        MavenExecutionRequest request = session.getRequest();
        List<String> options = new ArrayList<>(List.of(
                "-f", absolute(request.getPom()).toString(), "-Dmaven.repo.local=" + request.getLocalRepositoryPath()));
        if (request.isOffline()) {
            options.add("-o");
        }
        if (request.getUserSettingsFile().isFile()) {
            options.addAll(List.of("-s", request.getUserSettingsFile().toString()));
        }
        if (request.getGlobalSettingsFile().isFile()) {
            options.addAll(List.of("-gs", request.getGlobalSettingsFile().toString()));
        }
        profiles(request).forEach(profile -> options.add("-P" + profile));
        session.getUserProperties().forEach((name, value) -> {
            if (!name.equals(RunOptions.PREFIX + "suite")) {
                options.add("-D" + name + "=" + value);
            }
        });
        return options;
    }

    private static List<String> profiles(MavenExecutionRequest request) {
        List<String> profiles = new ArrayList<>(request.getActiveProfiles());
        // Those that the settings activate are in the request too, and need no repeating.
        request.getProfiles().forEach(profile -> profiles.remove(profile.getId()));
        request.getInactiveProfiles().forEach(profile -> profiles.add("!" + profile));
        return profiles;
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
