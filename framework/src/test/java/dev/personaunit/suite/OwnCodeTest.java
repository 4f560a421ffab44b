package dev.personaunit.suite;

import static dev.personaunit.llm.FakeModelServer.json;
import static dev.personaunit.suite.Project.ITEMS;
import static dev.personaunit.suite.Project.PERG;
import static dev.personaunit.suite.Project.PREFERENCE;
import static dev.personaunit.suite.Project.SUBJECT_CALLS;
import static dev.personaunit.suite.Project.answer;
import static dev.personaunit.suite.Project.breakage;
import static dev.personaunit.suite.Project.perg;
import static dev.personaunit.suite.Project.question;
import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.gate.Verdict;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.Fingerprint;
import dev.personaunit.subject.User;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** Subjects whose prompts we cannot see. */
class OwnCodeTest extends InProject {
    private final List<User> users = new CopyOnWriteArrayList<>();
    private final Assistant product = (user, message) -> {
        users.add(user);
        return answer(user, message);
    };

    @Test
    void aLambdaIsCalledEveryTimeWithANewUser() throws IOException {
        project.run(project.suite(product)).assertPassed();
        project.run(project.suite(product), "mode=replay").assertPassed();

        assertThat(users).extracting(User::id).hasSize(2 * SUBJECT_CALLS).doesNotHaveDuplicates();
        assertThat(project.files("recordings")).isEmpty();
    }

    @Test
    void aFingerprintReplaysWithAWarningUntilItChanges() throws IOException {
        SuiteResult first = project.run(project.suite(product.withFingerprint(Fingerprint.ofVersion("1"))));
        SuiteResult again = project.run(project.suite(product.withFingerprint(Fingerprint.ofVersion("1"))));

        assertThat(users).hasSize(SUBJECT_CALLS);
        assertThat(first.toString()).doesNotContain("was not run");
        assertThat(again.toString()).contains("The subject was not run for 40 calls");
        assertThat(project.summary().get("warnings").toString()).contains("was not run");

        project.run(project.suite(product.withFingerprint(Fingerprint.ofVersion("2"))));
        assertThat(users).hasSize(2 * SUBJECT_CALLS);
    }

    @Test
    void whatASubjectThrowsIsThatItemsErrorWithItsCause() {
        assertThat(errorOf((user, message) -> {
                    throw new IOException("no index", new IllegalStateException("not mounted"));
                }))
                .contains("The subject failed", "IOException: no index", "OwnCodeTest", "not mounted");
        assertThat(errorOf((user, message) -> {
                    throw new AssertionError("mock not stubbed");
                }))
                .contains("mock not stubbed");
    }

    @Test
    void nullAndBlankAreErrorsAndNeverAnswers() {
        assertThat(errorOf((user, message) -> null)).contains("null in place of a reply");
        assertThat(errorOf((user, message) -> " \n")).contains("an empty reply");
    }

    @Test
    void aSubjectThatHangsIsInterruptedAtItsTimeout() throws InterruptedException {
        project.questions(1);
        CountDownLatch interrupted = new CountDownLatch(1);
        Assistant hanging = (user, message) -> {
            try {
                new CountDownLatch(1).await();
            } finally {
                interrupted.countDown();
            }
            return "never";
        };

        SuiteResult result = project.run(project.suite(hanging).timeout(Duration.ofSeconds(1)));

        assertThat(result.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(perg(result).errors().get("q0")).contains("no reply within 1 s", "timeout");
        interrupted.await();
    }

    @Test
    void errorsWithinMaxErrorRateCountInNoMetric() {
        Assistant flawed = (user, message) -> question(message) == 1 ? null : answer(user, message);

        SuiteResult result = project.run(project.suite(flawed).maxErrorRate(0.05));

        assertThat(breakage(result.assertPassed())).isEqualTo(Tally.of(4, 17));
    }

    @Test
    void anHttpServiceIsCalledEveryTimeAndCannotBeReplayed() throws IOException {
        project.script = call -> json(200, Map.of("answer", Map.of("text", answer(call.body()))));
        String suite = """
                subject:
                  provider: http
                  url: 'URL/chat'
                  body: {user: "{{userId}}", preferences: "{{preferences}}", text: "{{message}}"}
                  reply: /answer/text
                """ + PERG;
        project.run(suite);

        assertThat(breakage(project.run(suite).assertPassed())).isEqualTo(Tally.of(4, 18));
        assertThat(project.calls)
                .hasSize(SUBJECT_CALLS)
                .anyMatch(call -> call.body().contains("[\"" + PREFERENCE + "\"]"));

        assertThat(project.run(suite, "mode=replay").verdict()).isEqualTo(Verdict.ERROR);
        assertThat(project.problems()).contains("Give it a fingerprint");
        assertThat(project.calls).isEmpty();
    }

    @Test
    void anHttpServiceWithAFingerprintIsCalledWhenItsFilesChange() {
        project.script = call -> json(200, Map.of("text", answer(call.body())));
        String suite =
                "subject: {provider: http, url: 'URL', body: {text: '{{preferences}} {{message}}'}, reply: /text,"
                        + " fingerprint: ['app/**/*.py']}\n" + PERG;
        project.write("app/main.py", "v1");
        project.run(suite);
        project.run(suite).assertPassed();
        assertThat(project.calls).isEmpty();

        project.write("app/main.py", "v2");
        project.run(suite).assertPassed();

        assertThat(project.calls).hasSize(SUBJECT_CALLS);
    }

    private String errorOf(Assistant onFirstItem) {
        Assistant subject =
                (user, message) -> question(message) == 0 ? onFirstItem.reply(user, message) : answer(user, message);

        SuiteResult result = project.run(project.suite(subject));

        assertThat(result.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(perg(result).outcomes()).hasSize(ITEMS - 1);
        return perg(result).errors().get("q0");
    }
}
