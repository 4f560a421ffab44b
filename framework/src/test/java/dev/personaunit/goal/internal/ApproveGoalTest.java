package dev.personaunit.goal.internal;

import static dev.personaunit.goal.internal.TestModule.ALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.PersonaUnitException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApproveGoalTest {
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

    private Path approved(String suite) {
        return module.suites().resolve("approved/" + suite + ".json");
    }
}
