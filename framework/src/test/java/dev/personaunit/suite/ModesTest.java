package dev.personaunit.suite;

import static dev.personaunit.llm.FakeModelServer.completion;
import static dev.personaunit.suite.Project.ITEMS;
import static dev.personaunit.suite.Project.JUDGE;
import static dev.personaunit.suite.Project.JUDGE_CALLS;
import static dev.personaunit.suite.Project.PERG;
import static dev.personaunit.suite.Project.SUBJECT;
import static dev.personaunit.suite.Project.SUBJECT_CALLS;
import static dev.personaunit.suite.Project.breakage;
import static dev.personaunit.suite.Project.isToJudge;
import static dev.personaunit.suite.Project.perg;
import static dev.personaunit.suite.Project.subjectWith;
import static dev.personaunit.suite.Project.usual;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.gate.Verdict;
import dev.personaunit.stats.Tally;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModesTest extends InProject {
    private static final String SUITE = SUBJECT + JUDGE + PERG;
    private static final int CALLS = SUBJECT_CALLS + JUDGE_CALLS;

    @Test
    void autoPaysOnce() throws IOException {
        assertThat(breakage(project.run(SUITE).assertPassed())).isEqualTo(Tally.of(4, 18));
        assertThat(project.calls).hasSize(CALLS);
        assertThat(project.summary().get("calls")).hasToString("{\"sent\":58,\"replayed\":0}");
        JsonNode live = project.summary().get("evaluations");

        project.run(SUITE).assertPassed();

        assertThat(project.calls).isEmpty();
        assertThat(project.summary().get("calls")).hasToString("{\"sent\":0,\"replayed\":58}");
        assertThat(project.summary().get("evaluations")).isEqualTo(live);
    }

    @Test
    void replayNeedsNoKeyAndOpensNoConnection() {
        project.run(SUITE);

        project.run(subjectWith("apiKeyEnv: PERSONAUNIT_UNSET_KEY") + JUDGE + PERG, "mode=replay")
                .assertPassed();

        assertThat(project.calls).isEmpty();
    }

    @Test
    void aMissInReplayShowsWhatChanged() throws IOException {
        String suite = subjectWith("prompt: prompt.txt") + PERG;
        project.write("prompt.txt", "Be kind.\n{{preferences}}");
        project.run(suite);
        project.write("prompt.txt", "Be blunt.\n{{preferences}}");

        assertThat(project.run(suite, "mode=replay").verdict()).isEqualTo(Verdict.ERROR);

        assertThat(project.problems()).contains("personaunit.mode=auto", "Be kind.", "Be blunt.");
        assertThat(project.calls).isEmpty();
    }

    @Test
    void refreshReplacesEveryRecording() {
        project.run(SUBJECT + PERG);
        project.script = call -> completion("The answer is A.");

        project.run(SUBJECT + PERG, "mode=refresh");

        assertThat(project.calls).hasSize(SUBJECT_CALLS);
        assertThat(breakage(project.run(SUBJECT + PERG, "mode=replay"))).isEqualTo(Tally.of(0, 20));
    }

    @Test
    void liveNeitherReadsNorWritesRecordings() throws IOException {
        project.run(SUBJECT + PERG);
        Map<String, String> recorded = project.files("recordings");
        project.script = call -> completion("The answer is A.");

        assertThat(breakage(project.run(SUBJECT + PERG, "mode=live"))).isEqualTo(Tally.of(0, 20));

        assertThat(project.files("recordings")).isEqualTo(recorded);
    }

    @Test
    void recordingsAreTheSameWhateverTheOrderOfReplies() throws IOException {
        project.run(SUITE + "concurrency: 1\nrecordings: one");
        project.script = call -> {
            Thread.sleep(call.number() * 37L % 50);
            return usual(call);
        };

        project.run(SUITE + "concurrency: 16\nrecordings: other");

        assertThat(project.files("other")).hasSize(CALLS).isEqualTo(project.files("one"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"temperature: 0.7", "maxTokens: 99", "seed: 3", "body: {top_p: 0.5}", "headers: {X-Variant: b}"})
    void whatShapesTheAnswerIsInTheKey(String setting) {
        project.run(SUBJECT + PERG);

        assertThat(project.run(subjectWith(setting) + PERG, "mode=replay").verdict())
                .isEqualTo(Verdict.ERROR);
    }

    @Test
    void limitsAndTheAddressBehindAnEndpointIdAreNotInTheKey() {
        project.run(SUBJECT + PERG);

        String moved = subjectWith("timeout: 9, retries: 1").replace("'URL", "'URL/elsewhere");
        project.run(moved + PERG + "concurrency: 3", "mode=replay").assertPassed();
    }

    @Test
    void eachRepeatHasItsOwnRecording() throws IOException {
        project.questions(1);
        project.script = call -> completion("The answer is " + (call.number() == 3 ? "B." : "A."));
        project.run(SUBJECT + PERG + "repeats: 3");

        SuiteResult replayed = project.run(SUBJECT + PERG + "repeats: 3", "mode=replay");

        assertThat(project.files("recordings")).hasSize(6);
        assertThat(perg(replayed).outcomes())
                .extracting(outcome -> outcome.personalized().choice().orElseThrow())
                .containsExactly("A", "B", "A");
    }

    @Test
    void evaluationsShareTheirBaselines() {
        project.run(SUBJECT + "perg: {dataset: items.csv, settings: [relevant, mixed]}", "mode=live");

        assertThat(project.calls).hasSize(3 * ITEMS);
    }

    @Test
    void anInvalidJudgeReplyIsAnErrorAndIsNotRecorded() throws IOException {
        project.script = call -> isToJudge(call) ? completion("{\"reason\": \"It is sh", "length") : usual(call);

        assertThat(project.run(SUITE).verdict()).isEqualTo(Verdict.ERROR);

        assertThat(project.problems()).contains("The judge failed", "truncated", "maxTokens");
        assertThat(project.files("recordings")).hasSize(SUBJECT_CALLS);
    }

    @Test
    void aCorrectedJudgeReplyIsReplayedWithoutTheInvalidOne() {
        project.script =
                call -> isToJudge(call) && !call.body().contains("\"assistant\"") ? completion("{}") : usual(call);
        project.run(SUITE).assertPassed();
        assertThat(project.calls).hasSize(CALLS + JUDGE_CALLS);

        project.run(SUITE, "mode=replay").assertPassed();
    }

    @Test
    void aTornRecordingCostsOneCallAndAConflictedOneIsNamed() throws IOException {
        project.run(SUITE);
        Map.Entry<String, String> first =
                project.files("recordings").entrySet().iterator().next();
        String name = "recordings/" + first.getKey();

        project.write(name, first.getValue().substring(0, 40));
        project.run(SUITE).assertPassed();
        assertThat(project.calls).hasSize(1);

        Path file = project.write(name, "<<<<<<< ours\n" + first.getValue() + "=======\n>>>>>>> theirs\n");
        assertThat(project.run(SUITE).verdict()).isEqualTo(Verdict.ERROR);
        assertThat(project.problems()).contains(file.toString(), "conflict");
    }

    @Test
    void aMisspeltPropertyIsRefusedBeforeItCostsAnything() {
        assertThatThrownBy(() -> project.run(SUITE, "mod=replay"))
                .hasMessageContaining("Did you mean 'personaunit.mode'");
        assertThatThrownBy(() -> project.run(SUITE, "mode=repaly")).hasMessageContaining("Did you mean 'replay'");
        assertThat(project.calls).isEmpty();
    }
}
