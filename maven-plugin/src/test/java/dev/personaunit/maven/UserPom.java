package dev.personaunit.maven;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The POM of a user's module. Its parts keep the order in which they are added, as that decides a class path. */
final class UserPom {
    static final String JUNIT = "5.14.5";
    static final String SUREFIRE = "3.6.1";

    private String parent = "";
    private int release = 17;
    private final StringBuilder boms = new StringBuilder();
    private final StringBuilder dependencies = new StringBuilder();
    private final StringBuilder plugins = new StringBuilder();

    /** What the README tells users to write. */
    static UserPom usual() {
        return new UserPom().jupiter(JUNIT).personaUnit().surefire(SUREFIRE).goals("generate", "check");
    }

    static String aggregator(Stream<String> modules) {
        return project(
                "all",
                modules.map(module -> "<module>" + module + "</module>")
                        .collect(Collectors.joining("", "<packaging>pom</packaging><modules>", "</modules>")));
    }

    static String project(String artifact, String body) {
        return """
                <project xmlns="http://maven.apache.org/POM/4.0.0">
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>com.example</groupId><artifactId>%s</artifactId><version>1</version>
                %s
                </project>
                """.formatted(artifact, body);
    }

    UserPom parent(String coordinates) {
        parent = "<parent>" + elements(coordinates) + "<relativePath/></parent>";
        return this;
    }

    UserPom release(int java) {
        release = java;
        return this;
    }

    UserPom bom(String coordinates) {
        boms.append("<dependency>" + elements(coordinates) + "<type>pom</type><scope>import</scope></dependency>\n");
        return this;
    }

    /** A dependency of the product: {@code group:artifact}, and perhaps {@code :version}. */
    UserPom uses(String coordinates) {
        dependencies.append("<dependency>" + elements(coordinates) + "</dependency>\n");
        return this;
    }

    UserPom testsWith(String coordinates) {
        dependencies.append("<dependency>" + elements(coordinates) + "<scope>test</scope></dependency>\n");
        return this;
    }

    UserPom jupiter(String version) {
        return testsWith("org.junit.jupiter:junit-jupiter:" + version);
    }

    UserPom personaUnit() {
        return testsWith("dev.personaunit:personaunit-assertions:" + Run.VERSION);
    }

    UserPom surefire(String version) {
        return surefire(version, "");
    }

    UserPom surefire(String version, String configuration) {
        return plugin(
                "org.apache.maven.plugins:maven-surefire-plugin:" + version,
                "<configuration>" + configuration + "</configuration>");
    }

    /** Leaves every test to Failsafe. */
    UserPom failsafe(String version) {
        return failsafe(version, "<excludes><exclude>**/*</exclude></excludes>");
    }

    UserPom failsafe(String version, String surefireConfiguration) {
        return surefire(version, surefireConfiguration)
                .plugin(
                        "org.apache.maven.plugins:maven-failsafe-plugin:" + version,
                        "<configuration><includes><include>**/*Test</include></includes></configuration>"
                                + execution("integration-test", "verify"));
    }

    UserPom goals(String... goals) {
        return plugin("dev.personaunit:personaunit-maven-plugin:" + Run.VERSION, execution(goals));
    }

    String text(String artifact) {
        return project(artifact, """
                %s
                <properties>
                  <maven.compiler.release>%d</maven.compiler.release>
                  <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
                  <argLine>%s -XX:+UseSerialGC</argLine>
                </properties>
                <dependencyManagement><dependencies>%s</dependencies></dependencyManagement>
                <dependencies>%s</dependencies>
                <build><plugins>
                  <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
                  <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
                  <plugin><artifactId>maven-jar-plugin</artifactId><version>3.4.2</version></plugin>
                  %s
                </plugins></build>
                """.formatted(parent, release, Run.QUICK_JVM, boms, dependencies, plugins));
    }

    private UserPom plugin(String coordinates, String body) {
        plugins.append("<plugin>" + elements(coordinates) + body + "</plugin>\n");
        return this;
    }

    private static String execution(String... goals) {
        return Stream.of(goals)
                .map(goal -> "<goal>" + goal + "</goal>")
                .collect(Collectors.joining("", "<executions><execution><goals>", "</goals></execution></executions>"));
    }

    private static String elements(String coordinates) {
        String[] parts = coordinates.split(":", -1);
        return "<groupId>" + parts[0] + "</groupId><artifactId>" + parts[1] + "</artifactId>"
                + (parts.length > 2 ? "<version>" + parts[2] + "</version>" : "");
    }
}
