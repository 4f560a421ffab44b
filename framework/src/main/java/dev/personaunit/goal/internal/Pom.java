package dev.personaunit.goal.internal;

import dev.personaunit.suite.internal.MavenCommands;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
        Plugin failsafe,
        Plugin ours) {

    /** Surefire's parameters that skip tests, each with the property that it defaults to. */
    private static final Map<String, String> SKIPS =
            Map.of("skipTests", "skipTests", "skip", "maven.test.skip", "skipExec", "maven.test.skip.exec");

    /** Failsafe has those too. 3.6 ignores the property skipTests, but who sets it does not expect the suites to run. */
    private static final Map<String, String> FAILSAFE_SKIPS = Map.of("skipITs", "skipITs");

    private static final Map<String, String> IGNORES = Map.of("testFailureIgnore", "maven.test.failure.ignore");

    /** An execution, with the simple values of its configuration. */
    public record Execution(Set<String> goals, Map<String, String> configuration) {
        /** Whether any of these parameters is on. As in Maven, configuration wins over a parameter's property. */
        boolean sets(Map<String, String> parameters, Function<String, @Nullable String> property) {
            return parameters.entrySet().stream()
                    .anyMatch(parameter -> Boolean.parseBoolean(
                            configuration.getOrDefault(parameter.getKey(), property.apply(parameter.getValue()))));
        }
    }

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

    /** Whether neither Surefire nor Failsafe runs tests. */
    boolean skipsTests(Function<String, @Nullable String> property) {
        return skipsSurefire(property) && !runsFailsafe(property);
    }

    /** Whether a test can fail and the build go on to pass. */
    boolean ignoresFailures(Function<String, @Nullable String> property) {
        return (runsFailsafe(property) && !failsafe.runs("verify"))
                || Stream.concat(surefireExecutions(), failsafe.executions().stream())
                        .anyMatch(execution -> execution.sets(IGNORES, property));
    }

    /** Which tests are Failsafe's. */
    public MavenCommands.Failsafe failsafeShare(Function<String, @Nullable String> property) {
        if (!failsafe.runs("integration-test")) {
            return MavenCommands.Failsafe.NONE;
        }
        return skipsSurefire(property) ? MavenCommands.Failsafe.ALL : MavenCommands.Failsafe.INTEGRATION_TESTS;
    }

    private boolean skipsSurefire(Function<String, @Nullable String> property) {
        return surefireExecutions().allMatch(execution -> execution.sets(SKIPS, property));
    }

    private boolean runsFailsafe(Function<String, @Nullable String> property) {
        return failsafe.executions().stream()
                .filter(execution -> execution.goals().contains("integration-test"))
                .anyMatch(execution -> !execution.sets(SKIPS, property) && !execution.sets(FAILSAFE_SKIPS, property));
    }

    private Stream<Execution> surefireExecutions() {
        return surefire.executions().isEmpty()
                ? Stream.of(new Execution(Set.of("test"), Map.of()))
                : surefire.executions().stream();
    }
}
