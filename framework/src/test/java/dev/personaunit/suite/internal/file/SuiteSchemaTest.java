package dev.personaunit.suite.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import dev.personaunit.internal.Folders;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Names;
import dev.personaunit.mirage.Cure;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.mirage.internal.Task;
import dev.personaunit.perg.Method;
import dev.personaunit.perg.Setting;
import dev.personaunit.run.internal.BenchmarkKind;
import dev.personaunit.suite.internal.Benchmarks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Keeps the schema that editors use true to the parser. */
class SuiteSchemaTest {
    private static final Path REPOSITORY = Path.of("..");
    private static final Path INIT = Path.of("src/main/resources/dev/personaunit/init");
    private static final Pattern YAML_BLOCK = Pattern.compile("(?ms)^```yaml\\R(.*?)^```");
    private static final String SUBJECT = "subject: {provider: ollama, model: m}";
    private static final String PERG = "perg: {dataset: starter}";

    private final JsonNode tree =
            Json.MAPPER.readTree(INIT.resolve("suite.schema.json").toFile());
    private final JsonSchema schema =
            JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(tree);

    SuiteSchemaTest() throws IOException {}

    @Test
    void hasTheParsersKeys() {
        assertThat(keys("")).hasSameElementsAs(SuiteFiles.KEYS);
        assertThat(keysOf("model")).hasSameElementsAs(withPrompt(ModelSections.MODEL_KEYS));
        assertThat(keysOf("scripted")).hasSameElementsAs(withPrompt(ModelSections.SCRIPTED_KEYS));
        assertThat(keysOf("local")).hasSameElementsAs(ModelSections.LOCAL_KEYS);
        assertThat(keysOf("http")).hasSameElementsAs(HttpSection.KEYS);
        assertThat(keysOf("call")).hasSameElementsAs(HttpSection.CALL_KEYS);
        assertThat(keysOf("settle")).hasSameElementsAs(HttpSection.SETTLE_KEYS);
        for (BenchmarkKind kind : Benchmarks.ALL) {
            assertThat(keysOf(kind.key()))
                    .hasSameElementsAs(Stream.concat(kind.suiteKeys().stream(), Stream.of("gates"))
                            .toList());
        }
        assertThat(keysOf("threshold")).hasSameElementsAs(GateSection.THRESHOLD_KEYS);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "prices | {subject: {provider: ollama, model: m, prices: {x: 1}}}",
                "fingerprint | {subject: {provider: http, url: 'http://localhost/{{message}}', fingerprint: {x: 1}}}",
                "task | {" + SUBJECT + ", mirage: {personas: starter, tasks: {x: 1}}}",
                "regression | {" + SUBJECT + ", perg: {dataset: starter, gates: {noRegression: {x: 1}}}}"
            })
    void hasTheKeysThatTheParserOffersInSmallSections(String definition, String yaml, @TempDir Path folder)
            throws IOException {
        Path file = Files.writeString(folder.resolve("bot.yaml"), yaml);
        assertThatThrownBy(() -> SuiteFiles.read(file, name -> null))
                .hasMessageEndingWith("Known: " + String.join(", ", new TreeSet<>(keysOf(definition))) + ".");
    }

    @Test
    void hasTheParsersChoices() {
        assertThat(choices("perg", "settings")).isEqualTo(names(Setting.values()));
        assertThat(choices("perg", "methods")).isEqualTo(names(Method.values()));
        assertThat(choices("mirage", "instruments")).isEqualTo(names(Instrument.values()));
        assertThat(choices("mirage", "cures")).isEqualTo(names(Cure.values()));
        assertThat(choices("mirage", "tasks"))
                .hasSameElementsAs(Task.BUILT_IN.stream().map(Task::id).toList());
    }

    @Test
    void offersEveryMetricThatCanBeGated() {
        for (BenchmarkKind kind : Benchmarks.ALL) {
            Set<String> gates = new HashSet<>(Set.of("noRegression"));
            kind.metrics().stream()
                    .filter(metric -> metric.refusal() == null)
                    .forEach(metric -> gates.add(metric.name()));
            assertThat(keys("/definitions/" + kind.key() + "/properties/gates")).hasSameElementsAs(gates);
        }
    }

    @Test
    void describesEveryKey() {
        List<JsonNode> sections = new ArrayList<>(List.of(tree.get("properties")));
        tree.get("definitions").forEach(definition -> sections.add(definition.path("properties")));
        sections.forEach(section -> section.forEach(key -> {
            JsonNode described =
                    key.has("$ref") ? tree.at(key.get("$ref").asText().substring(1)) : key;
            assertThat(described.path("description").asText())
                    .as(key.toString())
                    .isNotBlank();
        }));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "concurency: 4",
                "repeats: many",
                "perg: {dataset: starter, gates: {breakageRate: 0.1}}",
                "subject: {provider: openai}",
                "judge: {provider: openai, model: m, prompt: p.txt}"
            })
    void flagsMistakes(String part) {
        assertThat(problems(completed(parse(part)))).isNotEmpty();
    }

    @Test
    void acceptsTheSamplesInTheDocs() throws IOException {
        List<JsonNode> samples = new ArrayList<>();
        for (Path page : files(REPOSITORY, file -> file.toString().endsWith(".md"))) {
            // Workflows are YAML too.
            for (String block : YAML_BLOCK
                    .matcher(Files.readString(page))
                    .results()
                    .map(match -> match.group(1))
                    .toList()) {
                if (SuiteFiles.KEYS.stream().anyMatch(parse(block)::has)
                        && !parse(block).has("jobs")) {
                    samples.add(parse(block));
                    assertThat(problems(completed(parse(block))))
                            .as("%s:%n%s", page, block)
                            .isEmpty();
                }
            }
        }
        assertThat(samples).isNotEmpty();
    }

    @Test
    void acceptsTheExamplesAndWhatInitWrites() throws IOException {
        List<Path> suites = new ArrayList<>(List.of(INIT.resolve("suite.yaml")));
        suites.addAll(files(
                REPOSITORY.resolve("example-suites"),
                file -> SuiteFiles.isSuiteFile(file) && file.getParent().endsWith(Folders.SUITES)));
        for (Path suite : suites) {
            assertThat(problems(parse(Files.readString(suite).replace("@name@", "bot"))))
                    .as(suite.toString())
                    .isEmpty();
        }
    }

    /** Enters no build folder, whose files may come and go during the walk. */
    private static List<Path> files(Path folder, Predicate<Path> wanted) throws IOException {
        List<Path> found = new ArrayList<>();
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.toList()) {
                if (Files.isDirectory(entry) && !entry.getFileName().toString().matches("target|recordings|\\..*")) {
                    found.addAll(files(entry, wanted));
                } else if (wanted.test(entry)) {
                    found.add(entry);
                }
            }
        }
        return found;
    }

    private static JsonNode completed(JsonNode part) {
        return ((ObjectNode) parse(SUBJECT + "\n" + PERG)).setAll((ObjectNode) part);
    }

    private static JsonNode parse(String yaml) {
        return Json.MAPPER.valueToTree(
                new Load(LoadSettings.builder().setSchema(new CoreSchema()).build()).loadFromString(yaml));
    }

    private Set<ValidationMessage> problems(JsonNode suite) {
        return schema.validate(suite);
    }

    private List<String> keysOf(String definition) {
        return keys("/definitions/" + definition);
    }

    private List<String> keys(String pointer) {
        return tree.at(pointer + "/properties").properties().stream()
                .map(Map.Entry::getKey)
                .toList();
    }

    private List<String> choices(String definition, String key) {
        List<String> choices = new ArrayList<>();
        tree.at("/definitions/" + definition + "/properties/" + key)
                .findValue("enum")
                .forEach(choice -> choices.add(choice.asText()));
        return choices;
    }

    private static List<String> names(Enum<?>[] constants) {
        return Stream.of(constants).map(Names::of).toList();
    }

    private static List<String> withPrompt(List<String> keys) {
        return Stream.concat(keys.stream(), Stream.of("prompt")).toList();
    }
}
