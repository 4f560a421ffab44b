package dev.personaunit.goal.internal;

import static dev.personaunit.goal.internal.TestModule.POM;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.internal.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitGoalTest {
    private TestModule module;

    @BeforeEach
    void createModule(@TempDir Path folder) {
        module = new TestModule(folder);
    }

    @Test
    void writesASuiteThatPassesWithoutAModelAndSaysThatItIsScripted() {
        InitGoal.run(module.options(), "bot", "1.2.3", Optional.empty());
        assertThat(module.log()).contains("The subject is a script", "personaunit-maven-plugin:1.2.3:run");
        assertThat(module.suites().resolve("bot.yaml"))
                .content(UTF_8)
                .startsWith("# yaml-language-server: $schema=suite.schema.json");
        assertThat(module.suites().resolve("suite.schema.json")).exists();
        module.run();
        assertThat(module.log()).contains("PASSED", "20.0%").doesNotContain("no choice was read");
    }

    @Test
    void overwritesNothing() {
        Path suite = module.write(Folders.SUITES + "/bot.yml", "mine");
        Path schema = module.write(Folders.SUITES + "/suite.schema.json", "mine");
        Path questions = module.write(Folders.SUITES + "/new-questions.csv", "mine");
        module.scripted("bot");
        assertThat(Disk.filesUnder(module.suites())).hasSize(3);
        module.scripted("new");
        assertThat(List.of(suite, schema, questions))
                .allSatisfy(file -> assertThat(file).hasContent("mine"));
    }

    @Test
    void marksTheRecordingsAsGeneratedOnce() {
        module.scripted("bot");
        String first = Disk.read(module.folder.resolve(".gitattributes"));
        module.scripted("other");

        assertThat(first).startsWith("#").endsWith("\nsrc/test/personaunit/recordings/** linguist-generated=true\n");
        assertThat(Disk.read(module.folder.resolve(".gitattributes"))).isEqualTo(first);
    }

    @Test
    void keepsTheUsersAttributesByteForByteAndTheirLineEnds() throws IOException {
        String own = "# caf\u00e9\r\n*.png binary";
        Path file = Files.writeString(module.folder.resolve(".gitattributes"), own, ISO_8859_1);

        module.scripted("bot");
        module.scripted("bot");

        assertThat(Files.readString(file, ISO_8859_1))
                .startsWith(own + "\r\n")
                .containsOnlyOnce("\r\nsrc/test/personaunit/recordings/** linguist-generated=true\r\n");
    }

    @Test
    void leavesRecordingsThatTheUserHasUnmarked() {
        String own = "/src/test/personaunit/recordings/** -linguist-generated\n";
        Path file = module.write(".gitattributes", own);

        module.scripted("bot");

        assertThat(Disk.read(file)).isEqualTo(own);
    }

    @Test
    void printsOnlyWhatThePomLacks() {
        InitGoal.run(module.options(), "bot", "1.2.3", Optional.of(POM));
        assertThat(module.log()).contains("has all that it needs").doesNotContain("Add to");

        Pom bare = new Pom(
                "1.2.3",
                "jar",
                Set.of(),
                true,
                Set.of("maven.compiler.release"),
                TestModule.plugin("3.1", Map.of(), "compile"),
                TestModule.SUREFIRE,
                Pom.Plugin.ABSENT,
                Pom.Plugin.ABSENT);
        InitGoal.run(module.options(), "bot", "1.2.3", Optional.of(bare));
        assertThat(module.log())
                .contains("<maven.compiler.source>", "personaunit-assertions", "<goal>check</goal>")
                .containsIgnoringWhitespaces("<artifactId>junit-jupiter</artifactId><scope>test</scope>")
                .doesNotContain("surefire");
    }

    @Test
    void refusesAPathAsAName() {
        assertThatThrownBy(() -> module.scripted("../bot.yaml")).hasMessageContaining("the new suite's name");
        assertThat(module.folder).isEmptyDirectory();
    }
}
