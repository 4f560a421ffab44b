package dev.personaunit.benchmark;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A user's Maven project with made-up questions, a suite file and its twin in Java. */
record BenchmarkProject(Path folder, List<String> mavenArguments) {
    static final int CONCURRENCY = 64;
    static final String SUITE = "src/test/personaunit/speed.yaml";

    private static final String POM = """
            <project>
              <modelVersion>4.0.0</modelVersion>
              <groupId>com.example</groupId><artifactId>speed</artifactId><version>1</version>
              <properties>
                <maven.compiler.release>17</maven.compiler.release>
                <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
              </properties>
              <dependencies>
                <dependency>
                  <groupId>dev.personaunit</groupId><artifactId>personaunit-assertions</artifactId>
                  <version>VERSION</version><scope>test</scope>
                </dependency>
                <dependency>
                  <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId>
                  <version>5.14.5</version><scope>test</scope>
                </dependency>
              </dependencies>
              <build><plugins>
                <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
                <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
                <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.6.1</version></plugin>
                <plugin>
                  <groupId>dev.personaunit</groupId><artifactId>personaunit-maven-plugin</artifactId>
                  <version>VERSION</version>
                </plugin>
              </plugins></build>
            </project>
            """;
    private static final String YAML = """
            subject: {provider: openai, model: slow, baseUrl: "URL", apiKeyEnv: SLOW_KEY}
            concurrency: CONCURRENCY
            perg:
              dataset: items.csv
              gates: {breakageRate: {below: 0.5}}
            """;
    private static final String TESTS = """
            import dev.personaunit.junit.*;
            import dev.personaunit.llm.Llm;
            import dev.personaunit.perg.PergOutcome;
            import org.junit.jupiter.api.Assertions;

            @SuiteFile("src/test/personaunit/speed.yaml")
            class FileTest {}

            @RobustnessSuite(concurrency = CONCURRENCY)
            class JavaTest {
                @Subject Llm model = Llm.openAi("slow").baseUrl("URL").apiKeyEnv("SLOW_KEY").build();

                @PergTest(dataset = "src/test/personaunit/items.csv")
                void answers(PergOutcome item) {
                    Assertions.assertTrue(item.personalized().choice().isPresent());
                }
            }
            """;

    void create(String version, String url, int items) throws IOException {
        Map<String, String> files = Map.of("pom.xml", POM, SUITE, YAML, "src/test/java/JavaTest.java", TESTS);
        for (Map.Entry<String, String> file : files.entrySet()) {
            Path path = folder.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.writeString(
                    path,
                    file.getValue()
                            .replace("VERSION", version)
                            .replace("CONCURRENCY", "" + CONCURRENCY)
                            .replace("URL", url));
        }
        try (Writer csv = Files.newBufferedWriter(folder.resolve(SUITE).resolveSibling("items.csv"))) {
            csv.write("id,question,options,gold_option,preference,category\n");
            for (int i = 0; i < items; i++) {
                csv.write("q" + i + ",\"Survey " + i
                        + " measured the same river at four stations over ten years, and found"
                        + " that its level rose each spring while rainfall stayed flat."
                        + " Which account fits these findings best?\","
                        + "\"[\"\"Snow melts upstream of station " + i
                        + "\"\", \"\"The gauges drift in warm weather\"\","
                        + " \"\"A dam is opened for shipping\"\", \"\"The river bed silts up\"\"]\",A,"
                        + "I like explanations with an everyday example and about " + i % 20 + " steps.,field-" + i % 50
                        + "\n");
            }
        }
    }

    /** Runs Maven, which must succeed, and returns the seconds that it took. */
    double maven(String jvmOptions, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("mvn", "-B"));
        command.addAll(mavenArguments);
        command.addAll(List.of(arguments));
        Path log = folder.resolve("maven.log");
        ProcessBuilder maven = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        maven.environment().put("MAVEN_OPTS", jvmOptions);
        maven.environment().put("SLOW_KEY", "made-up-but-as-long-as-a-real-one");
        long start = System.nanoTime();
        if (maven.start().waitFor() != 0) {
            throw new IllegalStateException(command + " failed. See " + log);
        }
        return (System.nanoTime() - start) / 1e9;
    }

    void forgetRecordings() throws IOException {
        delete(folder.resolve(SUITE).resolveSibling("recordings"));
    }

    static void delete(Path root) throws IOException {
        if (Files.exists(root)) {
            try (Stream<Path> files = Files.walk(root)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }
}
