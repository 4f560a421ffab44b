package dev.personaunit.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.gate.Verdict;
import dev.personaunit.suite.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.testkit.engine.EngineTestKit;

/** What a release stored gives that release's verdict and output. Later releases may add to the output. */
class ReleaseTest {
    private static final Path RELEASE = Path.of("src/test/releases/aaf672c").toAbsolutePath();

    private final String basedir = System.getProperty("basedir", "");

    @TempDir
    Path output;

    @BeforeEach
    void enterTheReleasesModule() {
        System.setProperty("basedir", RELEASE.toString());
    }

    @AfterEach
    void leaveIt() {
        System.setProperty("basedir", basedir);
    }

    @ParameterizedTest
    @CsvSource({"gated, PASSED", "everything, FAILED", "service, PASSED"})
    void suiteFilesReplay(String name, Verdict verdict) throws IOException {
        assertThat(suiteFile(name).run(replaying()).verdict()).isEqualTo(verdict);

        assertOutputIsKept(name);
    }

    @ParameterizedTest
    @CsvSource({"gated, PASSED", "everything, FAILED"})
    void shardsMerge(String name, Verdict verdict) throws IOException {
        Map<String, String> merging = Map.of(
                "personaunit.inputs", "shards",
                "personaunit.revision", "aaf672c",
                "personaunit.output", output.toString());

        assertThat(suiteFile(name).run(merging).verdict()).isEqualTo(verdict);

        assertOutputIsKept(name);
    }

    @Test
    void aJavaSuiteReplays() throws IOException {
        EngineTestKit.engine("junit-jupiter")
                .selectors(selectClass(ReleasedSuites.Annotated.class))
                .configurationParameters(replaying())
                .execute()
                .testEvents()
                .assertStatistics(tests -> tests.started(4).succeeded(4));

        assertOutputIsKept("ReleasedSuites.Annotated");
    }

    @Test
    void plainJavaReplays() throws IOException {
        assertThat(ReleasedSuites.plain().run(replaying()).verdict()).isEqualTo(Verdict.PASSED);

        assertOutputIsKept("plain");
    }

    private static Suite suiteFile(String name) {
        return Suite.load(Path.of("src/test/personaunit", name + ".yaml"));
    }

    private Map<String, String> replaying() {
        return Map.of("personaunit.mode", "replay", "personaunit.output", output.toString());
    }

    private void assertOutputIsKept(String suite) throws IOException {
        try (Stream<Path> files = Files.list(RELEASE.resolve("output").resolve(suite))) {
            for (Path then : files.toList()) {
                Path now = output.resolve(suite).resolve(then.getFileName());
                switch (then.getFileName().toString()) {
                    case "summary.json" -> assertKept(suite, summary(then), summary(now));
                    case "summary.md" -> assertThat(Files.readAllLines(now)).containsSubsequence(findings(then));
                    default -> assertKept(then.toString(), table(then), table(now));
                }
            }
        }
    }

    /** Objects may gain fields, a run warnings, and a regression gate metrics to compare; nothing else may change. */
    private static void assertKept(String place, JsonNode then, JsonNode now) {
        if (place.endsWith("/warnings")) {
            assertThat(now).as(place).containsAll(then);
        } else if (now.path("comparisons").size() > then.path("comparisons").size()) {
            assertKeptAmongMoreComparisons(place, then, now);
        } else if (then.isObject()) {
            then.properties()
                    .forEach(field ->
                            assertKept(place + "/" + field.getKey(), field.getValue(), now.path(field.getKey())));
        } else if (then.isArray()) {
            assertThat(now.size()).as(place + " " + now).isEqualTo(then.size());
            for (int i = 0; i < then.size(); i++) {
                assertKept(place + "/" + i, then.get(i), now.get(i));
            }
        } else {
            assertThat(now).as(place).isEqualTo(then);
        }
    }

    /** More metrics share the gate's chance of a false alarm, so it can see a little less in each. */
    private static void assertKeptAmongMoreComparisons(String place, JsonNode then, JsonNode now) {
        assertKept(
                place,
                then.<ObjectNode>deepCopy().without(List.of("message", "comparisons")),
                now.<ObjectNode>deepCopy().without("comparisons"));
        for (int i = 0; i < then.get("comparisons").size(); i++) {
            ObjectNode comparison = then.get("comparisons").get(i).deepCopy();
            assertKept(
                    place + "/comparisons/" + i,
                    comparison.without("minimumDetectableChange"),
                    now.get("comparisons").get(i));
        }
    }

    /** Without the counts of calls, since shards each replay what a whole run shares. */
    private static JsonNode summary(Path file) throws IOException {
        return ((ObjectNode) new ObjectMapper().readTree(file.toFile())).without(List.of("calls", "subject", "judge"));
    }

    private static List<String> findings(Path summary) throws IOException {
        return Files.readAllLines(summary).stream()
                .filter(line -> !line.contains("replayed") && !line.contains("| noRegression | "))
                .toList();
    }

    private static JsonNode table(Path file) throws IOException {
        try (CSVParser rows = CSVFormat.DEFAULT.builder().setHeader().get().parse(Files.newBufferedReader(file))) {
            return new ObjectMapper()
                    .valueToTree(rows.stream().map(CSVRecord::toMap).toList());
        }
    }
}
