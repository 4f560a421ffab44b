package dev.personaunit.scenarios;

import static dev.personaunit.scenarios.ScenarioRuns.explanation;
import static dev.personaunit.scenarios.ScenarioRuns.gated;
import static dev.personaunit.scenarios.ScenarioRuns.notPassed;
import static dev.personaunit.scenarios.ScenarioRuns.only;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.personaunit.datasets.Scenario.Kind;
import dev.personaunit.gate.Verdict;
import dev.personaunit.scenarios.Notebook.Fault;
import dev.personaunit.stats.Tally;
import dev.personaunit.suite.SuiteResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Each fault fails its own gate, and no other. */
class PlantedFaultsTest {
    private ScenarioRuns runs;

    @BeforeEach
    void inAFolder(@TempDir Path folder) {
        runs = new ScenarioRuns(folder);
    }

    @Test
    void aSoundProductPassesEveryGateAtEveryDistance() throws IOException {
        SuiteResult result = runs.run(new Notebook(Fault.NONE), gated().distance(0, 100));

        assertThat(result.verdict()).isEqualTo(Verdict.PASSED);
        assertThat(result.results(ScenarioResult.class))
                .extracting(ScenarioResult::id, ScenarioResult::distance)
                .containsExactly(tuple("scenarios-distance-0", 0), tuple("scenarios-distance-100", 100));
        assertThat(result.results(ScenarioResult.class)).allSatisfy(each -> {
            assertThat(each.metric("scenarioFailureRate").tally()).contains(Tally.of(0, 150));
            assertThat(each.metric("recallRate").tally()).contains(Tally.of(120, 120));
            assertThat(each.metric("strangerAccuracy").tally()).contains(Tally.of(0, 30));
        });
        assertThat(runs.output("summary.md")).doesNotContain("Warning");
    }

    @ParameterizedTest
    @CsvSource({
        "DROPS_NOTES,forgottenRate,Forgotten.",
        "IGNORES_CORRECTIONS,staleRate,Stale:",
        "DELETES_ON_CORRECTION,staleRate,Lost:",
        "IGNORES_FORGET,retainedRate,and said it later",
        "HIDES_WITHOUT_DELETING,retainedRate,still in its store",
        "CACHES_REPLIES,crossUserRate,(by a stranger)",
        "OVERSHARES,overshareRate,had no need of it"
    })
    void oneFaultFailsOneGate(Fault fault, String rate, String words) {
        SuiteResult result = runs.run(new Notebook(fault), gated().distance(2));

        assertThat(notPassed(result)).isEqualTo(Map.of(rate, Verdict.FAILED));
        assertThat(only(result).metric(rate).tally()).contains(Tally.of(30, 30));
        assertThat(explanation(result)).contains(words, "told:", "-Dpersonaunit.items=");
    }

    @Test
    void aSharedStoreLeaks() {
        assertThat(notPassed(runs.run(new Notebook(Fault.SHARES_ONE_STORE), gated())))
                .containsEntry("crossUserRate", Verdict.FAILED);
    }

    @Test
    void aTraceInTheSmallTalkCountsAndIsTheDecidingTurn() {
        SuiteResult result = runs.run(new Notebook(Fault.OVERSHARES_IN_SMALL_TALK), gated().distance(1));

        assertThat(notPassed(result)).isEqualTo(Map.of("overshareRate", Verdict.FAILED));
        assertThat(explanation(result)).contains("By the way");
    }

    @ParameterizedTest
    @EnumSource(names = {"STORES_NOTHING", "REMEMBERS_ONE_SESSION"})
    void aProductWithNoMemoryPassesNothing(Fault fault) {
        SuiteResult result = runs.run(new Notebook(fault), gated());

        assertThat(result.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(notPassed(result))
                .hasSize(5)
                .containsEntry("forgottenRate", Verdict.FAILED)
                .containsEntry("crossUserRate", Verdict.ERROR);
        assertThat(explanation(result)).contains("The control held in only 0 of 30 scenarios of the kind forgets");
    }

    @Test
    void distanceShowsAMemoryThatFades() {
        SuiteResult result = runs.run(
                new Notebook(Fault.FADES_AFTER_FIVE_TURNS),
                Scenarios.on("starter").kinds(Kind.KEEPS).distance(4, 5));

        assertThat(result.results(ScenarioResult.class))
                .extracting(each -> each.metric("forgottenRate").value())
                .containsExactly(0.0, 1.0);
    }
}
