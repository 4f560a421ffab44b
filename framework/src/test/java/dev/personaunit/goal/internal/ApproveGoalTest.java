package dev.personaunit.goal.internal;

import static dev.personaunit.goal.internal.TestModule.ALL;
import static dev.personaunit.goal.internal.TestModule.edit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApproveGoalTest {
    private static final String REPLIES = "perg-relevant-zero-shot.txt";

    private TestModule module;

    @BeforeEach
    void createModule(@TempDir Path folder) {
        module = new TestModule(folder);
    }

    @Test
    void approvesEachRunIncludingOneThatCrossedAGate() {
        module.scripted("good");
        module.failing("bad");
        assertThatThrownBy(module::run).isInstanceOf(PersonaUnitException.class);
        ApproveGoal.run(module.alone(), ALL);
        assertThat(approved("good")).exists();
        assertThat(approved("bad")).exists();
        assertThat(module.log()).contains("bad, which crossed a gate");
    }

    @ParameterizedTest
    @ValueSource(strings = {"one", "src/test/personaunit/one.yaml"})
    void approvesOnlyTheWantedSuite(String wanted) {
        module.scripted("one");
        module.scripted("two");
        module.run();
        ApproveGoal.run(module.alone(), Optional.of(wanted));
        assertThat(approved("one")).exists();
        assertThat(approved("two")).doesNotExist();
    }

    @Test
    void refusesAPartialRunOrNone() {
        module.scripted("bot");
        assertThatThrownBy(() -> ApproveGoal.run(module.alone(), ALL)).hasMessageContaining("There is no run");
        module.run("shard=1/2");
        assertThatThrownBy(() -> ApproveGoal.run(module.alone(), ALL)).hasMessageContaining("cannot be approved");
        assertThat(approved("bot")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"bot.yaml", "bot-questions.csv", "bot-script.jsonl", "prompts/subject.txt"})
    void refusesARunOneOfWhoseFilesHasChanged(String name) {
        edit(module.scripted("bot"), "perg:", "prompts: prompts\nperg:");
        module.write(Folders.SUITES + "/prompts/subject.txt", "Be kind.");
        module.run();
        Path file = module.suites().resolve(name);
        String before = Disk.read(file);

        AtomicFiles.write(file, before + "\n");
        assertThatThrownBy(() -> ApproveGoal.run(module.alone(), ALL))
                .hasMessageContaining(name.replace("/subject.txt", "") + " has changed");
        assertThat(approved("bot")).doesNotExist();

        AtomicFiles.write(file, before.replace("\n", "\r\n"));
        module.scripted("unrelated");
        ApproveGoal.run(module.alone(), ALL);
        assertThat(approved("bot")).exists();
    }

    @Test
    void refusesARunWhoseDatasetOnTheClassPathHasChanged() {
        edit(module.scripted("bot"), "dataset: bot-questions.csv", "dataset: classpath:q.csv");
        String questions = Disk.read(module.suites().resolve("bot-questions.csv"));
        Path source = module.write("src/test/resources/q.csv", questions);
        module.write("target/test-classes/q.csv", questions);
        ClassPath.lend(List.of(module.folder.resolve("target/test-classes")), module::run);

        AtomicFiles.write(source, questions + "\n");
        assertThatThrownBy(() -> ApproveGoal.run(module.alone(), ALL)).hasMessageContaining("q.csv has changed");
    }

    @Test
    void passesOverTheRunOfADeletedSuite() {
        Path kept = module.scripted("kept");
        Path deleted = module.scripted("deleted");
        module.run();

        AtomicFiles.delete(deleted);
        ApproveGoal.run(module.alone(), ALL);
        assertThat(module.log()).contains("deleted: the suite is gone");
        assertThat(approved("kept")).exists();
        assertThat(approved("deleted")).doesNotExist();

        AtomicFiles.delete(kept);
        assertThatThrownBy(() -> ApproveGoal.run(module.alone(), ALL)).hasMessageContaining("There is no run");
    }

    @Test
    void approvesOutputThatWasCopiedFromAnotherCheckout() throws IOException {
        TestModule ci = new TestModule(module.folder.resolve("ci"));
        ci.scripted("bot");
        ci.run();
        module.scripted("bot");
        Files.move(ci.folder.resolve("target"), module.folder.resolve("target"));
        AtomicFiles.delete(ci.suites().resolve("bot.yaml"));

        ApproveGoal.run(module.alone(), ALL);

        assertThat(approved("bot")).exists();
        assertThat(module.suites().resolve("approved/bot.replies/" + REPLIES))
                .content(UTF_8)
                .contains("  personalized [");
        assertThat(module.log()).contains("bot.json and ", "bot.replies");
    }

    @Test
    void takesRepliesWhoseLineEndsWereConvertedAndRefusesDamagedOnes() {
        module.scripted("bot");
        module.run();
        Path candidate = module.folder.resolve("target/personaunit/bot/to-approve.replies/" + REPLIES);
        String replies = Disk.read(candidate);

        AtomicFiles.write(candidate, replies.substring(0, replies.length() / 2));
        assertThatThrownBy(() -> ApproveGoal.run(module.alone(), ALL))
                .hasMessageContainingAll(REPLIES, "Run the suite again");
        assertThat(module.suites().resolve("approved")).doesNotExist();

        AtomicFiles.write(candidate, replies.replace("\n", "\r\n"));
        ApproveGoal.run(module.alone(), ALL);
        assertThat(Disk.read(module.suites().resolve("approved/bot.replies/" + REPLIES)))
                .isEqualTo(replies);
    }

    private Path approved(String suite) {
        return module.suites().resolve("approved/" + suite + ".json");
    }
}
