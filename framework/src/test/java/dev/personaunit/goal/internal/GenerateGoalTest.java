package dev.personaunit.goal.internal;

import static dev.personaunit.goal.internal.TestModule.POM;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import javax.lang.model.SourceVersion;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GenerateGoalTest {
    private TestModule module;

    @BeforeEach
    void createModule(@TempDir Path folder) {
        module = new TestModule(folder);
    }

    @Test
    void writesAClassOnceForEachSuiteFile() throws IOException {
        module.scripted("support-bot");
        assertThat(generate(POM)).isTrue();
        Path source = module.folder.resolve("sources/dev/personaunit/generated/SupportBotSuiteTest.java");
        assertThat(source)
                .content(UTF_8)
                .contains("@dev.personaunit.junit.SuiteFile(\"src/test/personaunit/support-bot.yaml\")"
                        + " class SupportBotSuiteTest {}");

        Files.setLastModifiedTime(source, FileTime.fromMillis(0));
        generate(POM);
        assertThat(Disk.modified(source)).isEqualTo(Instant.EPOCH);
    }

    @Test
    void givesAwkwardNamesLegalAndDistinctClasses() {
        List<String> names = List.of(
                "a-b", "a_b", "ab", "2024 q1", "class", "$", "+", "a.b", "x".repeat(200) + 1, "x".repeat(200) + 2);
        names.forEach(name -> module.write(Folders.SUITES + "/" + name + ".yaml", ""));
        generate(POM);
        List<String> classes = Disk.filesUnder(module.folder.resolve("sources")).stream()
                .map(file -> Disk.name(file).replace(".java", ""))
                .toList();
        assertThat(classes)
                .hasSameSizeAs(names)
                .allMatch(SourceVersion::isName)
                .allMatch(name -> name.matches("\\w{0,100}Test"));
        assertThat(classes.stream().map(name -> name.toLowerCase(Locale.ROOT))).doesNotHaveDuplicates();
    }

    @Test
    void removesTheSourceAndClassOfASuiteThatIsGone() {
        Path file = module.scripted("old");
        generate(POM);
        Path stale = module.write("classes/dev/personaunit/generated/OldSuiteTest.class", "");
        Path users = module.write("classes/com/example/OldSuiteTest.class", "");
        AtomicFiles.delete(file);
        assertThat(generate(POM)).isFalse();
        assertThat(Disk.filesUnder(module.folder.resolve("sources"))).isEmpty();
        assertThat(stale).doesNotExist();
        assertThat(users).exists();
    }

    @Test
    void refusesTwoFilesWithOneName() {
        module.scripted("bot");
        module.write(Folders.SUITES + "/Bot.yml", "");
        assertThatThrownBy(() -> generate(POM)).hasMessageContainingAll("bot.yaml", "Bot.yml");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2.12.4", "2.22.2", "3.0.0-M9", "3.1.2", ""})
    void failsOnAnOldSurefireOnlyIfThereAreSuites(String version) {
        Pom pom = TestModule.pom(TestModule.DEPENDENCIES, TestModule.plugin(version, Map.of(), "test"));
        module.write("src/test/java/Plain.java", "/** Not a @PergTest. */ class Plain {}");
        assertThat(generate(pom)).isFalse();
        module.write(
                "src/test/java/BotTest.java", "class BotTest {\n  @PergTest(dataset = \"starter\") void test() {}\n}");
        assertThatThrownBy(() -> generate(pom))
                .hasMessageContaining("maven-surefire-plugin")
                .hasMessageNotContaining("<dependency>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.2.2", "3.10.0", "4.0.0-beta-1"})
    void namesOnlyTheMissingDependencies(String surefire) {
        module.scripted("bot");
        assertThatThrownBy(() -> generate(TestModule.pom(Set.of(), TestModule.plugin(surefire, Map.of(), "test"))))
                .hasMessageContainingAll(
                        "personaunit-assertions", "<version>1.2.3</version>", "<artifactId>junit-jupiter</artifactId>")
                .hasMessageNotContaining("surefire");
    }

    @Test
    void handsThePomsPropertiesToTheTestsUntilThereAreNone() throws IOException {
        String awkward = "C:\\r\u00e9sultats";
        assertThat(writeProperties(Map.of(
                        "personaunit.output", awkward, "personaunit.mirror", "http://u:key@localhost", "other", "x")))
                .isTrue();
        Path file = module.folder.resolve("resources/personaunit.properties");
        Properties read = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            read.load(in);
        }
        assertThat(read).isEqualTo(Map.of("personaunit.output", awkward));

        Path copy = module.write("classes/personaunit.properties", "");
        assertThat(writeProperties(Map.of())).isFalse();
        assertThat(file).doesNotExist();
        assertThat(copy).doesNotExist();
    }

    @Test
    void refusesToHideTheUsersOwnProperties() {
        module.write("src/test/resources/personaunit.properties", "personaunit.mode=replay");
        assertThatThrownBy(() -> writeProperties(Map.of("personaunit.output", "out")))
                .hasMessageContaining("would hide");
    }

    private boolean generate(Pom pom) {
        return GenerateGoal.run(
                module.options(), pom, module.folder.resolve("sources"), module.folder.resolve("classes"));
    }

    private boolean writeProperties(Map<String, String> properties) {
        return TestProperties.write(
                properties, module.folder, module.folder.resolve("resources"), module.folder.resolve("classes"));
    }
}
