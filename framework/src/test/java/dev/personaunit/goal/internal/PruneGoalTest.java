package dev.personaunit.goal.internal;

import static dev.personaunit.goal.internal.TestModule.ALL;
import static dev.personaunit.goal.internal.TestModule.edit;
import static dev.personaunit.llm.FakeModelServer.completion;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.llm.FakeModelServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PruneGoalTest {
    @AutoClose
    final FakeModelServer server = new FakeModelServer(request -> completion("The answer is B."));

    private TestModule module;

    @BeforeEach
    void createModule(@TempDir Path folder) {
        module = new TestModule(folder);
    }

    @Test
    void removesWhatTheLastFullRunDidNotUse() throws IOException {
        shrinkTheSample();
        prune();
        assertThat(recordings()).hasSize(30);
        assertThat(module.log()).contains("removed 10 unused recordings");
        prune();
        module.run("mode=replay");
    }

    @ParameterizedTest
    @ValueSource(strings = {"shard=1/2", "mode=live"})
    void refusesAfterARunThatDidNotReadThemAll(String property) throws IOException {
        shrinkTheSample();
        module.run(property);
        assertRefused("does not show which recordings are unused");
    }

    @Test
    void refusesAfterTheSuiteFileChanged() throws IOException {
        shrinkTheSample();
        shift(edit(module.suites().resolve("bot.yaml"), "sample: 15", "sample: 20"), -60);
        assertRefused("bot.yaml has changed");
    }

    @Test
    void keepsTheRecordingsOfAPromptThatWasPutBack() {
        Path prompt = module.write("prompt.txt", "Be kind. {{preferences}}");
        edit(
                module.served(server, "perg: {dataset: starter, sample: 10}"),
                "subject: {",
                "subject: {prompt: ../../../prompt.txt, ");
        module.run();
        edit(prompt, "kind", "brief");
        module.run();
        edit(prompt, "brief", "kind");

        assertRefused("prompt.txt has changed");
    }

    @Test
    void refusesAfterRecordingsArrived() throws IOException {
        shrinkTheSample();
        for (Path file : recordings()) {
            shift(file, 60);
        }
        assertRefused("recordings have arrived");
    }

    @Test
    void noticesArrivalsThatKeptTheirOldTimes() throws IOException {
        shrinkTheSample();
        for (Path file : recordings()) {
            shift(file.getParent(), 60);
        }
        assertRefused("recordings have arrived");
    }

    private void shrinkTheSample() throws IOException {
        Path file = module.served(server, "perg: {dataset: starter, sample: 20}");
        module.run();
        edit(file, "sample: 20", "sample: 15");
        for (Path path : Disk.walk(module.suites(), Integer.MAX_VALUE)) {
            shift(path, -60);
        }
        module.run();
    }

    private static void shift(Path path, int seconds) throws IOException {
        Files.setLastModifiedTime(path, FileTime.from(Instant.now().plusSeconds(seconds)));
    }

    private void assertRefused(String reason) {
        assertThatThrownBy(this::prune).hasMessageContaining(reason);
        assertThat(recordings()).hasSize(40);
    }

    private void prune() {
        PruneGoal.run(module.alone(), ALL);
    }

    private List<Path> recordings() {
        return Disk.filesUnder(module.suites().resolve("recordings"));
    }
}
