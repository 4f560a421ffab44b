package dev.personaunit.maven;

import dev.personaunit.goal.internal.Pom;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Copies what the goals need out of Maven's model. */
final class Poms {
    static final String OURS = "dev.personaunit:personaunit-maven-plugin";

    private Poms() {}

    static Pom of(MavenProject project, String ourVersion) {
        Set<String> dependencies = project.getArtifacts().stream()
                .map(artifact -> artifact.getGroupId() + ":" + artifact.getArtifactId())
                .collect(Collectors.toSet());
        boolean managesJupiter = Stream.ofNullable(project.getDependencyManagement())
                .flatMap(managed -> managed.getDependencies().stream())
                .anyMatch(dependency -> dependency.getArtifactId().equals("junit-jupiter"));
        return new Pom(
                ourVersion,
                project.getPackaging(),
                dependencies,
                managesJupiter,
                project.getProperties().stringPropertyNames(),
                plugin(project, "org.apache.maven.plugins:maven-compiler-plugin"),
                plugin(project, "org.apache.maven.plugins:maven-surefire-plugin"),
                plugin(project, "org.apache.maven.plugins:maven-failsafe-plugin"),
                plugin(project, OURS));
    }

    /** The POM's properties as it states them. Some Maven versions put the command line's values in their place. */
    static Map<String, String> ownProperties(MavenProject project, MavenSession session) {
        Map<String, String> own = new HashMap<>();
        for (String name : project.getProperties().stringPropertyNames()) {
            String value = project.getProperties().getProperty(name);
            if (value.equals(session.getUserProperties().getProperty(name))) {
                asWritten(project, name).ifPresent(written -> own.put(name, written));
            } else {
                own.put(name, value);
            }
        }
        return own;
    }

    private static Optional<String> asWritten(MavenProject project, String name) {
        return Stream.iterate(project, Objects::nonNull, MavenProject::getParent)
                .flatMap(pom ->
                        Stream.ofNullable(pom.getOriginalModel().getProperties().getProperty(name)))
                .findFirst()
                .filter(value -> !value.contains("${"));
    }

    private static Pom.Plugin plugin(MavenProject project, String key) {
        Plugin plugin = project.getPlugin(key);
        if (plugin == null) {
            return Pom.Plugin.ABSENT;
        }
        List<Pom.Execution> executions = plugin.getExecutions().stream()
                .filter(execution -> !"none".equals(execution.getPhase()))
                .map(execution -> new Pom.Execution(Set.copyOf(execution.getGoals()), configuration(execution)))
                .toList();
        return new Pom.Plugin(Objects.requireNonNullElse(plugin.getVersion(), ""), executions);
    }

    /** Maven has merged the plugin's own configuration into each execution's. */
    private static Map<String, String> configuration(PluginExecution execution) {
        Map<String, String> values = new HashMap<>();
        if (execution.getConfiguration() instanceof Xpp3Dom configuration) {
            Stream.of(configuration.getChildren())
                    .filter(child -> child.getValue() != null)
                    .forEach(child -> values.put(child.getName(), child.getValue()));
        }
        return values;
    }
}
