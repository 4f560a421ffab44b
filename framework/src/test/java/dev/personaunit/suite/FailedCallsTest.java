package dev.personaunit.suite;

import static dev.personaunit.llm.FakeModelServer.completion;
import static dev.personaunit.llm.FakeModelServer.json;
import static dev.personaunit.suite.Project.JUDGE;
import static dev.personaunit.suite.Project.PERG;
import static dev.personaunit.suite.Project.SUBJECT;
import static dev.personaunit.suite.Project.isToJudge;
import static dev.personaunit.suite.Project.question;
import static dev.personaunit.suite.Project.subjectWith;
import static dev.personaunit.suite.Project.usual;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.gate.Verdict;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A content filter always blocks one question of twenty. */
class FailedCallsTest extends InProject {
    private static final String REST = PERG + "maxErrorRate: 0.1\n";

    @BeforeEach
    void blockOneQuestion() {
        project.script = call -> question(call.body()) == 7
                ? json(400, Map.of("error", Map.of("code", "content_filter", "message", "Filtered.")))
                : usual(call);
    }

    @Test
    void replayGivesTheSameVerdictAndFigures() throws IOException {
        project.run(SUBJECT + REST).assertPassed();
        JsonNode metrics = project.summary().at("/evaluations/0/metrics");

        SuiteResult replayed = project.run(SUBJECT + REST, "mode=replay").assertPassed();

        assertThat(project.summary().at("/evaluations/0/metrics")).isEqualTo(metrics);
        assertThat(project.files("out/bot").get("items.csv")).contains("blocked the prompt");
        assertThat(replayed.toString()).contains("1 in error", "replayed as errors");
        assertThat(project.files("recordings").values()).noneMatch(text -> text.contains("127.0.0.1"));
    }

    @Test
    void aRecordedFailureIsStillAnError() {
        project.run(SUBJECT + REST);

        assertThat(project.run(SUBJECT + PERG, "mode=replay").verdict()).isEqualTo(Verdict.ERROR);
    }

    @Test
    void autoWithoutAKeyReplaysItToo() {
        project.run(SUBJECT + REST);

        project.run(subjectWith("apiKeyEnv: PERSONAUNIT_UNSET_KEY") + REST).assertPassed();
    }

    @Test
    void autoTriesItAgainAndKeepsTheAnswer() throws IOException {
        project.run(SUBJECT + REST);
        project.script = Project::usual;

        project.run(SUBJECT + REST);

        assertThat(project.calls).hasSize(2);
        project.run(SUBJECT + PERG, "mode=replay").assertPassed();
    }

    @Test
    void aShardRecordsItsFailures() {
        project.run(SUBJECT + REST, "shard=1/2");
        project.run(SUBJECT + REST, "shard=2/2");

        project.run(SUBJECT + REST, "mode=replay").assertPassed();
    }

    @Test
    void aJudgeThatAlwaysFailsOnOneReplyReplaysToo() {
        project.script = call -> isToJudge(call) && question(call.body()) == 7 ? completion("No idea.") : usual(call);
        project.run(SUBJECT + JUDGE + REST).assertPassed();

        project.run(SUBJECT + JUDGE + REST, "mode=replay").assertPassed();
    }

    @Test
    void aRunWithTooManyErrorsRecordsNone() throws IOException {
        assertThat(project.run(SUBJECT + PERG).verdict()).isEqualTo(Verdict.ERROR);

        assertThat(project.files("recordings").values()).noneMatch(text -> text.contains("Filtered."));
    }
}
