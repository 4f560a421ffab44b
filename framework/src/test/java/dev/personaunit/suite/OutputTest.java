package dev.personaunit.suite;

import static dev.personaunit.suite.Project.PERG;
import static dev.personaunit.suite.Project.SUBJECT;
import static dev.personaunit.suite.Project.answer;
import static dev.personaunit.suite.Project.question;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.gate.Verdict;
import dev.personaunit.metric.Metric;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.suite.internal.LastRun;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OutputTest extends InProject {
    @BeforeEach
    void pass() throws IOException {
        project.run(project.suite(Project::answer));
        assertVerdict("passed");
    }

    @Test
    void aCrossedGateIsFailed() throws IOException {
        SuiteResult result = project.run(SUBJECT + PERG.replace("0.5", "0.2"));

        assertThatThrownBy(result::assertPassed).hasMessageContainingAll("breakageRate", "22.2%", "q0");
        assertVerdict("failed");
    }

    @Test
    void aRunUnderWayIsIncomplete() throws IOException {
        Set<String> seen = ConcurrentHashMap.newKeySet();

        project.run(project.suite((user, message) -> {
            seen.add(project.summary().get("verdict").asText() + " "
                    + Files.exists(project.folder.resolve("out/bot/items.csv")));
            return answer(user, message);
        }));

        assertThat(seen).containsExactly("incomplete false");
    }

    @Test
    void aSuiteThatCannotStartIsAnError() throws IOException {
        project.write("items.csv", "id,question,options,gold_option,preference\n");

        assertThatThrownBy(() -> project.run(SUBJECT + PERG)).hasMessageContaining("items.csv");

        assertVerdict("error");
        assertThat(project.files("out/bot")).doesNotContainKeys("items.csv", "to-approve.json");
    }

    @Test
    void aWrongPropertyIsAnError() throws IOException {
        assertThatThrownBy(() -> project.run(SUBJECT + PERG, "mode=fast")).isInstanceOf(PersonaUnitException.class);

        assertVerdict("error");
    }

    @Test
    void aMetricThatThrowsIsAnError() throws IOException {
        Metric<PergOutcome> faulty = Metric.rate("faulty", outcome -> {
            throw new IllegalStateException("my bug");
        });
        SuiteBuilder suite = Suite.named("bot")
                .subject(Project::answer)
                .add(project.onItems().metric(faulty));

        assertThatThrownBy(() -> project.run(suite).assertPassed()).hasMessageContaining("my bug");

        assertVerdict("error");
    }

    @Test
    void anInterruptedRunIsAnError() throws IOException {
        Thread runner = Thread.currentThread();

        project.run(project.suite((user, message) -> {
            if (question(message) == 0) {
                runner.interrupt();
                new CountDownLatch(1).await();
            }
            return answer(user, message);
        }));

        assertThat(Thread.interrupted()).isTrue();
        assertVerdict("error");
    }

    @Test
    void aSubjectWhoseRepliesCannotBeReadDoesNotPass() throws IOException {
        project.run(project.suite((user, message) -> "Lovely weather."));

        assertVerdict("error");
        assertThat(project.problems()).contains("extraction problem");
    }

    @Test
    void onlyAWholeRunCanBeApproved() throws IOException {
        String suite = SUBJECT + "perg: {dataset: items.csv, gates: {noRegression: true}}";
        assertThat(project.run(suite).verdict()).isEqualTo(Verdict.ERROR);
        assertThatThrownBy(() -> project.run(suite, "approve=true", "items=q1"))
                .hasMessageContaining("cannot be approved");
        assertVerdict("incomplete");
        assertThat(project.files("approved")).isEmpty();

        project.run(suite, "approve=true");

        project.run(suite).assertPassed();
    }

    private void assertVerdict(String verdict) throws IOException {
        assertThat(project.summary().get("verdict").asText()).isEqualTo(verdict);
        assertThat(LastRun.read(project.folder.resolve("out/bot"))
                        .orElseThrow()
                        .verdict()
                        .name())
                .isEqualToIgnoringCase(verdict);
    }
}
