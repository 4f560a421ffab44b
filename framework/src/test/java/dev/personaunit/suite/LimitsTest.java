package dev.personaunit.suite;

import static dev.personaunit.suite.Project.ITEMS;
import static dev.personaunit.suite.Project.JUDGE;
import static dev.personaunit.suite.Project.JUDGE_CALLS;
import static dev.personaunit.suite.Project.PERG;
import static dev.personaunit.suite.Project.SUBJECT;
import static dev.personaunit.suite.Project.SUBJECT_CALLS;
import static dev.personaunit.suite.Project.isToJudge;
import static dev.personaunit.suite.Project.perg;
import static dev.personaunit.suite.Project.subjectWith;
import static dev.personaunit.suite.Project.usual;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.gate.GateResult;
import dev.personaunit.gate.Verdict;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.Fingerprint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest extends InProject {
    /** Holds calls until so many are in at once, and remembers the most that ever were. */
    private static final class Crowd {
        final CountDownLatch full;
        final AtomicInteger now = new AtomicInteger();
        final AtomicInteger most = new AtomicInteger();

        Crowd(int size) {
            full = new CountDownLatch(size);
        }

        void visit(CountDownLatch alsoAwaited) throws InterruptedException {
            most.accumulateAndGet(now.incrementAndGet(), Math::max);
            full.countDown();
            full.await();
            alsoAwaited.await();
            // Gives a call past the limit the time to show itself.
            Thread.sleep(10);
            now.decrementAndGet();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void concurrencyIsReachedAndNeverPassed(boolean setOnTheSubject) {
        Crowd crowd = new Crowd(12);
        project.script = call -> {
            crowd.visit(crowd.full);
            return usual(call);
        };

        project.run((setOnTheSubject ? subjectWith("concurrency: 12") : SUBJECT + "concurrency: 12\n") + PERG)
                .assertPassed();

        assertThat(crowd.most).hasValue(12);
    }

    @Test
    void theSubjectAndTheJudgeAreEachAtTheirOwnLimitAtOnce() {
        // With their replies recorded, the first two items go straight to the judge.
        project.run(SUBJECT + PERG, "items=q0,q1");
        Crowd subject = new Crowd(4);
        Crowd judge = new Crowd(2);
        project.script = call -> {
            if (isToJudge(call)) {
                judge.visit(subject.full);
            } else {
                subject.visit(judge.full);
            }
            return usual(call);
        };

        project.run(SUBJECT + JUDGE.replace("}", ", concurrency: 2}") + PERG + "concurrency: 4")
                .assertPassed();

        assertThat(subject.most).hasValue(4);
        assertThat(judge.most).hasValue(2);
    }

    /** So a kill at any moment loses no more calls than the limit. */
    @Test
    void aCallKeepsItsPlaceUntilItsReplyIsRecorded() {
        List<Integer> recordedBefore = new CopyOnWriteArrayList<>();
        Assistant subject = (user, message) -> {
            recordedBefore.add(project.files("recordings").size());
            return Project.answer(user, message);
        };

        project.run(project.suite(subject.withFingerprint(Fingerprint.ofVersion("1")))
                .concurrency(1));

        assertThat(recordedBefore)
                .isEqualTo(IntStream.range(0, SUBJECT_CALLS).boxed().toList());
    }

    @Test
    void maxCallsEndsTheRunAsIncompleteAndTheNextGoesOn() throws IOException {
        String suite = SUBJECT + JUDGE + PERG + "maxCalls: 30";

        SuiteResult first = project.run(suite);

        assertThat(first.verdict()).isEqualTo(Verdict.INCOMPLETE);
        assertThat(first.gates()).extracting(GateResult::verdict).containsExactly(Verdict.INCOMPLETE);
        assertThatThrownBy(first::assertPassed).hasMessageContaining("maxCalls");
        assertThat(project.calls).hasSize(30);
        assertThat(project.files("recordings")).hasSize(30);

        project.run(suite).assertPassed();
        assertThat(project.calls).hasSize(SUBJECT_CALLS + JUDGE_CALLS - 30);
    }

    @Test
    void aBudgetOfExactlyTheCallsNeededIsEnough() {
        assertThat(project.run(SUBJECT + PERG + "maxCalls: 39", "mode=live").verdict())
                .isEqualTo(Verdict.INCOMPLETE);
        project.run(SUBJECT + PERG + "maxCalls: 40").assertPassed();
        project.run(SUBJECT + PERG + "maxCalls: 0").assertPassed();
    }

    @Test
    void anItemFilterPaysForItsItemsAndPassesNoGate() {
        SuiteResult result = project.run(SUBJECT + PERG, "items=q1, q2");

        assertThat(result.verdict()).isEqualTo(Verdict.INCOMPLETE);
        assertThat(result.gates()).extracting(GateResult::verdict).containsExactly(Verdict.INCOMPLETE);
        assertThat(perg(result).outcomes()).extracting(PergOutcome::id).containsExactly("q1", "q2");
        assertThat(project.calls).hasSize(4);
    }

    @Test
    void aFilterThatNamesNoItemIsAnError() throws IOException {
        assertThatThrownBy(() -> project.run(SUBJECT + PERG, "items=q1,q177"))
                .hasMessageContaining("Did you mean 'q17'");

        assertThat(project.summary().get("verdict").asText()).isEqualTo("error");
        assertThat(project.calls).isEmpty();
    }

    @Test
    void newItemsDoNotReshuffleASample() {
        List<String> before = sampled(0);
        assertThat(before).hasSize(10).isNotEqualTo(sampled(1));

        project.questions(ITEMS + 3);

        List<String> kept = new ArrayList<>(sampled(0));
        kept.removeAll(List.of("q20", "q21", "q22"));
        assertThat(kept).hasSizeGreaterThanOrEqualTo(7).isSubsetOf(before);
    }

    private List<String> sampled(int seed) {
        SuiteResult result = project.run(SUBJECT + "perg: {dataset: items.csv, sample: 10}\nseed: " + seed);
        return perg(result).outcomes().stream().map(PergOutcome::id).toList();
    }
}
