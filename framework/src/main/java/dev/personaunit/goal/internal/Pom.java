package dev.personaunit.goal.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the goals need to know of a module's effective POM.
 *
 * @param ourVersion that of the running plugin
 * @param dependencies each {@code group:artifact} on the test class path, transitive ones included
 * @param managesJupiter whether a BOM or a parent gives Jupiter its version
 * @param properties the names of its properties
 */
public record Pom(
        String ourVersion,
        String packaging,
        Set<String> dependencies,
        boolean managesJupiter,
        Set<String> properties,
        Plugin compiler,
        Plugin surefire,
        Plugin ours) {

    /** Surefire's parameters that skip tests, each with the property that it defaults to. */
    private static final Map<String, String> SKIPS =
            Map.of("skipTests", "skipTests", "skip", "maven.test.skip", "skipExec", "maven.test.skip.exec");

    /** An execution, with the simple values of its configuration. */
    public record Execution(Set<String> goals, Map<String, String> configuration) {}

    /** A build plugin. */
    public record Plugin(String version, List<Execution> executions) {
        public static final Plugin ABSENT = new Plugin("", List.of());
        private static final Pattern VERSION = Pattern.compile("(\\d{1,9})(?:\\.(\\d{1,9}))?.*");

        boolean isAtLeast(int major, int minor) {
            Matcher parts = VERSION.matcher(version);
            if (!parts.matches()) {
                return false;
            }
            int[] own = {
                Integer.parseInt(parts.group(1)), Integer.parseInt(Objects.requireNonNullElse(parts.group(2), "0"))
            };
            return Arrays.compare(own, new int[] {major, minor}) >= 0;
        }

        boolean runs(String goal) {
            return executions.stream().anyMatch(execution -> execution.goals().contains(goal));
        }

        boolean configures(String parameter) {
            return executions.stream()
                    .anyMatch(execution -> execution.configuration().containsKey(parameter));
        }
    }

    /** Whether every execution of Surefire skips its tests. As in Surefire, configuration wins over a property. */
    boolean skipsTests(Function<String, @Nullable String> property) {
        List<Map<String, String>> configurations = surefire.executions().isEmpty()
                ? List.of(Map.of())
                : surefire.executions().stream().map(Execution::configuration).toList();
        return configurations.stream()
                .allMatch(configuration -> SKIPS.entrySet().stream()
                        .anyMatch(skip -> Boolean.parseBoolean(
                                configuration.getOrDefault(skip.getKey(), property.apply(skip.getValue())))));
    }
}
