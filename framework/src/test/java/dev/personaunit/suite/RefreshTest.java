package dev.personaunit.suite;

import static dev.personaunit.llm.FakeModelServer.completion;
import static dev.personaunit.llm.FakeModelServer.error;
import static dev.personaunit.suite.Project.PERG;
import static dev.personaunit.suite.Project.PREFERENCE;
import static dev.personaunit.suite.Project.SUBJECT;
import static dev.personaunit.suite.Project.SUBJECT_CALLS;
import static dev.personaunit.suite.Project.breakage;
import static dev.personaunit.suite.Project.question;
import static dev.personaunit.suite.Project.subjectWith;
import static dev.personaunit.suite.Project.usual;
import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.gate.Verdict;
import dev.personaunit.llm.FakeModelServer.Request;
import dev.personaunit.llm.FakeModelServer.Response;
import dev.personaunit.stats.Tally;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The model behind a name gets worse: from now on a preference breaks every answer. */
class RefreshTest extends InProject {
    private static final String SUITE = SUBJECT + PERG + "concurrency: 1\n";
    private static final String TEN_CALLS = SUITE + "maxCalls: 10";

    @BeforeEach
    void recordTheOldModel() {
        project.run(SUITE).assertPassed();
        project.script = RefreshTest::worse;
    }

    private static Response worse(Request call) {
        return completion("The answer is " + (call.body().contains(PREFERENCE) ? "B." : "A."));
    }

    @Test
    void autoFinishesARefreshThatSpentItsBudget() throws IOException {
        assertThat(project.run(TEN_CALLS, "mode=refresh").verdict()).isEqualTo(Verdict.INCOMPLETE);

        SuiteResult resumed = project.run(SUITE);

        assertThat(breakage(resumed)).isEqualTo(Tally.of(20, 20));
        assertThat(resumed.toString()).contains("went on with a refresh");
        assertThat(project.calls).hasSize(SUBJECT_CALLS - 10);
        assertThat(project.files("recordings")).hasSize(SUBJECT_CALLS);
        assertThat(breakage(project.run(SUITE, "mode=replay"))).isEqualTo(Tally.of(20, 20));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 10})
    void nothingPassesAfterARefreshThatEndedInError(int answered) throws IOException {
        project.script = call -> call.number() < answered ? worse(call) : error(401, "No.");
        assertThat(project.run(SUITE, "mode=refresh").verdict()).isEqualTo(Verdict.ERROR);

        assertThat(project.run(SUITE, "mode=replay").verdict()).isEqualTo(Verdict.ERROR);
        assertThat(project.problems()).contains("A refresh has not covered", "refresh.txt");

        project.script = RefreshTest::worse;
        assertThat(project.run(SUITE).verdict()).isEqualTo(Verdict.FAILED);
        assertThat(project.calls).hasSize(SUBJECT_CALLS - answered);
    }

    @Test
    void eachRefreshGoesOnUntilOneHasFinished() {
        for (int round = 0; round < 3; round++) {
            assertThat(project.run(TEN_CALLS, "mode=refresh").verdict()).isEqualTo(Verdict.INCOMPLETE);
        }
        assertThat(project.run(TEN_CALLS, "mode=refresh").verdict()).isEqualTo(Verdict.FAILED);

        project.run(SUITE, "mode=refresh");
        assertThat(project.calls).hasSize(SUBJECT_CALLS);
    }

    @Test
    void anOldFileThatIsPutBackIsNotTakenForTheNewOne() throws IOException {
        Map<String, String> old = project.files("recordings");
        project.run(TEN_CALLS, "mode=refresh");
        old.forEach((name, text) -> project.write("recordings/" + name, text));

        assertThat(breakage(project.run(SUITE))).isEqualTo(Tally.of(20, 20));
    }

    @Test
    void shardsFinishARefreshTogether() throws IOException {
        project.run(SUITE, "mode=refresh", "shard=1/2");
        assertThat(project.run(SUITE, "mode=replay").verdict()).isEqualTo(Verdict.ERROR);

        project.run(SUITE, "mode=refresh", "shard=2/2");

        assertThat(breakage(project.run(SUITE, "mode=replay"))).isEqualTo(Tally.of(20, 20));
        assertThat(project.files("recordings")).hasSize(SUBJECT_CALLS);
    }

    @Test
    void aRefreshOfOneItemThatChangesItsReplyCallsForTheRest() {
        assertThat(project.run(SUITE, "mode=refresh", "items=q1").toString()).contains("only a part of the suite");

        assertThat(project.run(SUITE).verdict()).isEqualTo(Verdict.FAILED);
        assertThat(project.calls).hasSize(SUBJECT_CALLS - 2);
    }

    @Test
    void aRefreshOfOneItemThatChangesNothingCostsNoMore() {
        project.script = Project::usual;
        project.run(SUITE, "mode=refresh", "items=q1");

        project.run(SUITE, "mode=replay").assertPassed();
    }

    @Test
    void aRefreshWithoutAKeyLeavesTheRecordingsInUse() {
        project.run(subjectWith("apiKeyEnv: PERSONAUNIT_UNSET_KEY") + PERG, "mode=refresh");

        project.run(SUITE, "mode=replay").assertPassed();
    }

    @Test
    void aPromptThatIsPutBackDoesNotMeetTheOldModel() throws IOException {
        project.write("prompt.txt", "Be blunt.\n{{preferences}}");
        project.run(subjectWith("prompt: prompt.txt") + PERG, "mode=refresh");

        assertThat(project.run(SUITE, "mode=replay").verdict()).isEqualTo(Verdict.ERROR);
        assertThat(project.problems()).contains("before the last refresh");
        assertThat(project.run(SUITE).verdict()).isEqualTo(Verdict.FAILED);
    }

    @Test
    void anItemThatFailsInARefreshDoesNotKeepItsOldReply() throws IOException {
        String suite = SUITE + "maxErrorRate: 0.1";
        project.script = call -> question(call.body()) == 1 ? error(400, "Too long.") : usual(call);
        project.run(suite, "mode=refresh").assertPassed();

        project.run(suite, "mode=replay").assertPassed();

        assertThat(project.summary().at("/evaluations/0/errors").asInt()).isOne();
    }
}
