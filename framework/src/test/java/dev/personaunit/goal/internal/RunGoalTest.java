package dev.personaunit.goal.internal;

import static dev.personaunit.goal.internal.TestModule.edit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.gate.Verdict;
import dev.personaunit.suite.internal.LastRun;
import dev.personaunit.suite.internal.RunOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunGoalTest {
    private TestModule module;

    @BeforeEach
    void createModule(@TempDir Path folder) {
        module = new TestModule(folder);
    }

    @Test
    void runsEverySuiteEvenAfterOneFails() {
        module.failing("a-bad");
        module.scripted("b-good");
        assertThatThrownBy(module::run)
                .hasMessageContaining("Suite a-bad: failed.")
                .hasMessageNotContaining("b-good");
        assertThat(verdict("b-good")).isEqualTo(Verdict.PASSED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"shard=1/2", "items=hexagon,prime"})
    void acceptsThePartThatWasAskedForButNeverASpentBudget(String part) {
        Path file = module.scripted("bot");
        module.run(part);
        assertThat(verdict("bot")).isEqualTo(Verdict.INCOMPLETE);

        edit(file, "perg:", "maxCalls: 1\nperg:");
        assertThatThrownBy(() -> module.run(part)).hasMessageContainingAll("incomplete", "budget");
        assertThatThrownBy(module::run).hasMessageContainingAll("incomplete", "budget");
    }

    @Test
    void failsOnOneItemWhileItCountsAgainstTheNamedMetric() {
        module.failing("bot");
        assertThatThrownBy(module::run).isInstanceOf(PersonaUnitException.class);
        String broken =
                module.log().replaceFirst("(?s).*-Dpersonaunit.(items=\\S+) -Dpersonaunit.failOn=breakageRate.*", "$1");

        assertThatThrownBy(() -> module.run(broken, "failOn=breakageRate")).hasMessageContaining("Still at fault");
        module.run(broken, "failOn=baselineAccuracy");
        assertThat(verdict("bot")).isEqualTo(Verdict.INCOMPLETE);
        assertThat(module.log()).doesNotContain("no gate is on");

        module.run(broken, "failOn=breakage");
        assertThat(module.log()).contains("no gate is on that metric");
        assertThatThrownBy(() -> module.run("failOn=breakageRate")).hasMessageContaining("personaunit.items");
    }

    @Test
    void failsWhenThereIsNothingToRun() {
        assertThatThrownBy(module::run).hasMessageContaining("There is no suite file");
        module.scripted("bot");
        assertThatThrownBy(() -> RunGoal.run(module.alone(), Optional.of("typo.yaml")))
                .hasMessageContainingAll("typo.yaml", "Known: bot.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bot", "src/test/personaunit/bot.yaml", "app/src/test/personaunit/bot.yaml"})
    void runsAWantedSuiteOnceInTheModuleThatHoldsIt(String wanted) {
        TestModule app = new TestModule(module.folder.resolve("app"));
        app.scripted("bot");
        app.failing("other");
        List<RunOptions> modules = List.of(module.options(), app.options());
        modules.forEach(current -> RunGoal.run(new Reactor(current, modules, module.folder), Optional.of(wanted)));
        assertThat(app.options().outputOf("bot")).isNotEmptyDirectory();
        assertThat(module.options().output()).doesNotExist();
    }

    @Test
    void findsClasspathDatasetsInTheModulesResources() {
        edit(module.scripted("bot"), "dataset: bot-questions.csv", "dataset: classpath:bot-questions.csv");
        assertThatThrownBy(module::run).hasMessageContaining("not on the class path");
        ClassPath.lend(List.of(module.suites()), module::run);
        assertThat(verdict("bot")).isEqualTo(Verdict.PASSED);
    }

    private Verdict verdict(String suite) {
        return LastRun.read(module.options().outputOf(suite)).orElseThrow().verdict();
    }
}
