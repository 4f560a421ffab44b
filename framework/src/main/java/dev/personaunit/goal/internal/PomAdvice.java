package dev.personaunit.goal.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The exact lines that a POM lacks. */
final class PomAdvice {
    private static final String JUPITER_VERSION = "5.14.5";
    private static final String SUREFIRE_VERSION = "3.6.1";

    private static final String OUR_PLUGIN = """
            <plugin>
              <groupId>dev.personaunit</groupId>
              <artifactId>personaunit-maven-plugin</artifactId>
              <version>%s</version>
              <executions>
                <execution>
                  <goals>
                    <goal>generate</goal>
                    <goal>check</goal>
                  </goals>
                </execution>
              </executions>
            </plugin>
            """;

    private static final String SUREFIRE = """
            <plugin>
              <artifactId>maven-surefire-plugin</artifactId>
              <version>%s</version>
            </plugin>
            """;

    private static final String JAVA_LEVEL = """
            <maven.compiler.source>17</maven.compiler.source>
            <maven.compiler.target>17</maven.compiler.target>
            """;

    private record Gap(String what, String section, String lines) {}

    private PomAdvice() {}

    /** What to add so that the tests run the suites; empty if they will. */
    static Optional<String> toRunSuites(Pom pom) {
        return describe(testGaps(pom));
    }

    /** The same, and what else a project that is new to PersonaUnit needs for {@code mvn verify} to gate it. */
    static Optional<String> toGateBuild(Pom pom) {
        List<Gap> gaps = new ArrayList<>();
        if (compilesForAnOldJava(pom)) {
            gaps.add(new Gap("a Java version that its compiler plugin understands", "<properties>", JAVA_LEVEL));
        }
        gaps.addAll(testGaps(pom));
        if (!pom.ours().runs("generate") || !pom.ours().runs("check")) {
            gaps.add(new Gap(
                    "the goals generate and check", "<build><plugins>", OUR_PLUGIN.formatted(pom.ourVersion())));
        }
        return describe(gaps);
    }

    /** The part that holds even where Maven has not worked out the module's dependencies. */
    static Optional<String> onSurefire(Pom pom) {
        return describe(surefireGaps(pom));
    }

    private static List<Gap> testGaps(Pom pom) {
        List<Gap> gaps = new ArrayList<>();
        if (!pom.dependencies().contains("dev.personaunit:personaunit-framework")) {
            gaps.add(dependency(
                    "the PersonaUnit dependency", "dev.personaunit", "personaunit-assertions", pom.ourVersion()));
        }
        if (!pom.dependencies().contains("org.junit.jupiter:junit-jupiter-api")) {
            gaps.add(dependency(
                    "JUnit Jupiter",
                    "org.junit.jupiter",
                    "junit-jupiter",
                    pom.managesJupiter() ? "" : JUPITER_VERSION));
        }
        gaps.addAll(surefireGaps(pom));
        return gaps;
    }

    private static List<Gap> surefireGaps(Pom pom) {
        if (pom.surefire().isAtLeast(3, 2)) {
            return List.of();
        }
        String version = pom.surefire().version();
        String own = version.isEmpty() ? "" : " (it has " + version + ", which can pass without running a suite)";
        return List.of(
                new Gap("Surefire 3.2 or later" + own, "<build><plugins>", SUREFIRE.formatted(SUREFIRE_VERSION)));
    }

    /** Compiler plugins before 3.11 default to a level that current JDKs drop, and before 3.6 they ignore release. */
    private static boolean compilesForAnOldJava(Pom pom) {
        Predicate<String> isSet = name -> pom.properties().contains("maven.compiler." + name)
                || pom.compiler().configures(name);
        return !pom.compiler().isAtLeast(3, 11)
                && !isSet.test("source")
                && !(pom.compiler().isAtLeast(3, 6) && isSet.test("release"));
    }

    private static Gap dependency(String what, String group, String artifact, String version) {
        return new Gap(
                what,
                "<dependencies>",
                "<dependency>\n  <groupId>" + group + "</groupId>\n  <artifactId>" + artifact + "</artifactId>\n"
                        + (version.isEmpty() ? "" : "  <version>" + version + "</version>\n")
                        + "  <scope>test</scope>\n</dependency>\n");
    }

    private static Optional<String> describe(List<Gap> gaps) {
        if (gaps.isEmpty()) {
            return Optional.empty();
        }
        StringBuilder text = new StringBuilder(
                gaps.stream().map(Gap::what).collect(Collectors.joining("; ", "pom.xml lacks ", ".\n")));
        gaps.stream()
                .collect(Collectors.groupingBy(
                        Gap::section, LinkedHashMap::new, Collectors.mapping(Gap::lines, Collectors.joining())))
                .forEach((section, lines) ->
                        text.append("\nAdd to ").append(section).append(":\n\n").append(lines.indent(4)));
        return Optional.of(text.toString());
    }
}
