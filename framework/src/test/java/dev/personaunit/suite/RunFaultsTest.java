package dev.personaunit.suite;

import static dev.personaunit.llm.FakeModelServer.error;
import static dev.personaunit.llm.FakeModelServer.trickle;
import static dev.personaunit.suite.Project.ITEMS;
import static dev.personaunit.suite.Project.JUDGE;
import static dev.personaunit.suite.Project.PERG;
import static dev.personaunit.suite.Project.SUBJECT;
import static dev.personaunit.suite.Project.isToJudge;
import static dev.personaunit.suite.Project.perg;
import static dev.personaunit.suite.Project.question;
import static dev.personaunit.suite.Project.subjectWith;
import static dev.personaunit.suite.Project.usual;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.gate.Gate;
import dev.personaunit.gate.Verdict;
import dev.personaunit.llm.FakeModelServer.Delivery;
import dev.personaunit.perg.Perg;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.Fingerprint;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunFaultsTest extends InProject {
    @Test
    void withATenthOfCallsHitEveryCountEqualsACleanRuns() throws IOException {
        project.questions(40);
        String suite = subjectWith("timeout: 2") + JUDGE.replace("}", ", timeout: 2}") + PERG;
        project.run(suite + "recordings: clean").assertPassed();
        JsonNode clean = project.summary();
        Set<String> hit = ConcurrentHashMap.newKeySet();
        project.script = call -> call.number() % 10 != 9 || !hit.add(call.body())
                ? usual(call)
                : switch (call.number() / 10 % 5) {
                    case 0 -> error(429, "slow down");
                    case 1 -> error(500, "oops");
                    case 2 -> error(503, "busy");
                    case 3 -> usual(call).with(Delivery.HANG_UP_HALFWAY);
                    default -> trickle();
                };

        project.run(suite + "recordings: faulty").assertPassed();

        assertThat(hit).hasSizeGreaterThan(5);
        assertThat(project.summary()).isEqualTo(clean);
        assertThat(project.files("faulty")).isEqualTo(project.files("clean"));
    }

    @Test
    void aBadKeyEndsTheRunWithinTheCallsInFlight() throws IOException {
        project.script = call -> error(401, "Incorrect API key provided.");

        assertThat(project.run(SUBJECT + PERG + "concurrency: 4").verdict()).isEqualTo(Verdict.ERROR);

        assertThat(project.calls).hasSizeBetween(1, 4);
        assertThat(project.problems()).contains("The subject cannot be used", "401", "Incorrect API key");
    }

    @Test
    void aJudgesBadKeyStopsTheSubjectAndKeepsItsReplies() throws IOException {
        project.questions(200);
        project.script = call -> isToJudge(call) ? error(401, "Incorrect API key provided.") : usual(call);

        assertThat(project.run(SUBJECT + JUDGE + PERG + "concurrency: 2").verdict())
                .isEqualTo(Verdict.ERROR);

        long paid = project.calls.stream().filter(call -> !isToJudge(call)).count();
        assertThat(paid).isLessThan(20);
        assertThat(project.files("recordings")).hasSize((int) paid);
        assertThat(project.problems()).contains("The judge cannot be used");
    }

    @Test
    void anUnreachableServerGivesOneMessage() throws IOException {
        project.close();

        assertThat(project.run(SUBJECT + PERG).verdict()).isEqualTo(Verdict.ERROR);

        assertThat(project.problems()).contains(project.url(), "cannot connect", "Check that the server is running");
    }

    @ParameterizedTest
    @ValueSource(strings = {"apiKeyEnv: PERSONAUNIT_UNSET_KEY", "headers: {X-Api-Key: '${env:PERSONAUNIT_UNSET_KEY}'}"})
    void aMissingKeyGivesOneMessageAndSendsNothing(String setting) throws IOException {
        assertThat(project.run(subjectWith(setting) + PERG).verdict()).isEqualTo(Verdict.ERROR);

        assertThat(project.problems()).contains("PERSONAUNIT_UNSET_KEY", "Set it");
        assertThat(project.calls).isEmpty();
    }

    @Test
    void withNoRetriesA429IsOneRequestAndAnErrorThatNamesTheLimit() throws IOException {
        project.questions(1);
        project.script = call -> error(429, "slow down");

        assertThat(project.run(subjectWith("retries: 0") + PERG).verdict()).isEqualTo(Verdict.ERROR);

        assertThat(project.calls).hasSize(1);
        assertThat(project.problems()).contains("429", "retries set to 0");
    }

    @Test
    void aRetryAfterOfADayEndsTheRunAtOnce() throws IOException {
        project.script = call -> error(429, "slow down").withHeader("Retry-After", "86400");

        assertThat(project.run(SUBJECT + PERG + "concurrency: 1").verdict()).isEqualTo(Verdict.ERROR);

        assertThat(project.calls).hasSize(1);
        assertThat(project.problems()).contains("86400 s", "limit of 120 s");
    }

    @Test
    void anEndlessReplyIsOneItemsErrorAndTheRestAreReported() throws IOException {
        project.script = call -> question(call.body()) == ITEMS - 1 ? trickle() : usual(call);
        // Records the others first, so that a slow machine cannot time them out.
        project.run(
                SUBJECT + PERG,
                "items=" + IntStream.range(0, ITEMS - 1).mapToObj(i -> "q" + i).collect(Collectors.joining(",")));

        SuiteResult result = project.run(subjectWith("timeout: 0.3, retries: 0") + PERG);

        assertThat(result.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(perg(result).outcomes()).hasSize(ITEMS - 1);
        assertThat(perg(result).errors().get("q19")).contains("timeout of 0.3 s");
    }

    @Test
    void aSubjectThatFailsEveryItemIsNotAskedAboutThemAll() throws IOException {
        project.questions(2000);
        AtomicInteger asked = new AtomicInteger();
        CountDownLatch never = new CountDownLatch(1);
        Assistant broken = (user, message) -> {
            // The first item is slow, so the errors of the others must be noticed out of order.
            if (question(message) == 0) {
                never.await(1, TimeUnit.SECONDS);
            }
            throw new IllegalStateException("call " + asked.incrementAndGet());
        };

        assertThat(project.run(project.suite(broken)).verdict()).isEqualTo(Verdict.ERROR);

        assertThat(project.problems()).contains("50 items in a row ended in error");
        // Each of the 8 conversations that a busy machine holds up can split a row of errors.
        assertThat(asked.get()).isLessThan(10 * 50);
    }

    @Test
    void noCallIsPaidForThatCouldNotBeRecorded() throws IOException {
        // Permissions would not stop root.
        Files.createSymbolicLink(project.folder.resolve("recordings"), project.folder.resolve("unmounted"));

        assertThat(project.run(SUBJECT + PERG).verdict()).isEqualTo(Verdict.ERROR);

        assertThat(project.problems()).contains("recordings", "permissions");
        assertThat(project.calls).isEmpty();
    }

    @Test
    void ofTwoRunsThatRecordOneCallBothGoOnWithTheReplyThatIsKept() {
        project.questions(1);
        Fingerprint same = Fingerprint.ofVersion("1");
        Assistant quick = (user, message) -> "The answer is A, says the quick run.";
        Assistant slow = (user, message) -> {
            project.run(project.suite(quick.withFingerprint(same)), "output=" + project.folder.resolve("quick"));
            return "The answer is A, says the slow run.";
        };

        SuiteResult result = project.run(project.suite(slow.withFingerprint(same)));

        assertThat(perg(result).outcomes().get(0).baseline().reply()).contains("quick run");
    }

    @Test
    void aFullHeapEndsTheRunInErrorWithItsCure() throws IOException {
        Perg perg = project.onItems().checker((question, reply) -> {
            throw new OutOfMemoryError("Java heap space");
        });

        SuiteResult result = project.run(
                Suite.named("bot").subject(Project::answer).add(perg.gate(Gate.below("breakageRate", 0.5))),
                "mode=live");

        assertThat(result.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(project.problems()).contains("ran out of memory (Java heap space)", "-Xmx");
    }
}
