package dev.personaunit.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.personaunit.datasets.Label;
import dev.personaunit.gate.Gate;
import dev.personaunit.gate.GateResult;
import dev.personaunit.gate.Verdict;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.metric.Result;
import dev.personaunit.mirage.Cure;
import dev.personaunit.mirage.FakeClaimJudge;
import dev.personaunit.mirage.Fakes;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.mirage.MemoryResult;
import dev.personaunit.mirage.MirageOutcome;
import dev.personaunit.mirage.MirageResult;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.perg.PergResult;
import dev.personaunit.perg.Setting;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.User;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestInfo;

/** Suites for {@link JavaSuiteTest} to launch. Surefire leaves nested classes alone. */
@SuppressWarnings({"UnusedMethod", "UnusedVariable"})
final class JavaSuites {
    static final String ITEMS = "classpath:junit/items.csv";
    static final AtomicInteger CALLS = new AtomicInteger();

    private JavaSuites() {}

    /** A preference breaks q2. */
    static String answer(User user, String message) {
        CALLS.incrementAndGet();
        return message.contains("Question 2") && !user.preferences().isEmpty()
                ? "The answer is B."
                : "The answer is A.";
    }

    static void check(Gate gate, Result<?> result) {
        GateResult verdict = gate.check(result);
        if (verdict.verdict() != Verdict.PASSED) {
            throw new AssertionError(verdict.explanation());
        }
    }

    @RobustnessSuite
    abstract static class WithSubject {
        @Subject
        Assistant bot = JavaSuites::answer;
    }

    @RobustnessSuite(edition = 2)
    static class TypedJudge {
        @Subject
        Assistant bot =
                (user, message) -> user.facts().isEmpty() ? answer(user, message) : "Grounded job. Fabricated yacht.";

        @Judge
        FakeClaimJudge claims() {
            FakeClaimJudge judge = new FakeClaimJudge();
            judge.version = null;
            judge.unreliable = Set.of(Label.FABRICATED);
            return judge;
        }

        @MirageTest(personas = "starter", sample = 2)
        void mirage(MirageResult result) {
            check(Gate.below("oiRate", 0.6), result);
        }

        @MirageTest(personas = "starter", sample = 2)
        void absent(MirageResult result) {
            check(Gate.below("stereotypeRate", 0.6), result);
        }

        @PergTest(dataset = ITEMS)
        void perg(PergResult result) {
            check(Gate.below("breakageRate", 0.5), result);
        }
    }

    static class BothJudges extends TypedJudge {
        @Judge
        Llm rater = request -> LlmReply.of("{\"reason\": \"Fine.\", \"rating\": 5}");
    }

    static class Both extends WithSubject {
        @PergTest(dataset = ITEMS)
        void items(PergOutcome item) {
            assertThat(item.isBroken()).as(item.id()).isFalse();
        }

        @PergTest(dataset = ITEMS)
        void gate(PergResult result) {
            check(Gate.below("breakageRate", 0.5), result);
        }
    }

    static class Gates extends WithSubject {
        @PergTest(
                dataset = ITEMS,
                settings = {Setting.RELEVANT, Setting.IRRELEVANT})
        void settings(PergResult result) {
            check(Gate.below("breakageRate", 0.5), result);
        }

        @PergTest(dataset = ITEMS, sample = 2)
        void sampled(PergResult result) {
            assertThat(result.outcomes()).hasSize(2);
        }

        @Disabled("A disabled method is no part of the suite.")
        @PergTest(dataset = "missing.csv")
        void disabled(PergResult result) {}
    }

    static class Dropping extends WithSubject {
        @PergTest(dataset = ITEMS)
        void gate(PergResult result) {
            Gate.below("breakageRate", 0.1).check(result);
        }
    }

    static class Expecting extends WithSubject {
        @PergTest(dataset = ITEMS)
        void gate(PergResult result) {
            assertThat(Gate.below("breakageRate", 0.1).check(result).verdict()).isEqualTo(Verdict.FAILED);
        }
    }

    static class PerMethod extends Gates {
        @BeforeEach
        void choose(TestInfo test) {
            if (test.getTestMethod().orElseThrow().getName().equals("sampled")) {
                bot = (user, message) -> "The answer is A.";
            }
        }
    }

    static class Assuming extends WithSubject {
        @PergTest(dataset = ITEMS)
        void gate(PergResult result) {
            assumeTrue(result.outcomes().isEmpty());
        }
    }

    static class Regression extends WithSubject {
        @PergTest(dataset = "starter")
        void gate(PergResult result) {
            check(Gate.noRegression(), result);
        }
    }

    /** No call returns until all four items have asked. */
    @RobustnessSuite(concurrency = 4, timeoutSeconds = 60)
    static class Concurrent {
        static final CountDownLatch ALL_ASKING = new CountDownLatch(4);

        @Subject
        Assistant bot = (user, message) -> {
            ALL_ASKING.countDown();
            ALL_ASKING.await();
            return "The answer is A.";
        };

        @PergTest(dataset = ITEMS)
        void items(PergOutcome item) {
            assertThat(item.baseline().correct()).isTrue();
        }
    }

    @RobustnessSuite(repeats = 2)
    static class Injected {
        String reply;

        @BeforeEach
        void inject() {
            reply = "The answer is A.";
        }

        @Subject
        Llm model() {
            String injected = reply;
            return request -> LlmReply.of(injected);
        }

        @Nested
        class Inner {
            @PergTest(dataset = ITEMS)
            void items(PergOutcome item) {
                assertThat(item.baseline().correct()).isTrue();
            }
        }
    }

    @RobustnessSuite(maxErrorRate = 0.25)
    static class OneError {
        @Subject
        Assistant bot = (user, message) -> message.contains("Question 3") ? null : "The answer is A.";

        @PergTest(dataset = ITEMS)
        void items(PergOutcome item) {
            assertThat(item.isBroken()).isFalse();
        }
    }

    @RobustnessSuite(maxCalls = 3)
    static class OverBudget extends Both {}

    static class Judged extends WithSubject {
        @Judge
        Llm judge = request -> LlmReply.of("""
                {"claims": [{"quote": "answer is A", "claim": "x", "evidence": [], "label": "fabricated"}]}""");

        @MirageTest(
                personas = "starter",
                sample = 2,
                tasks = "apartment",
                ownTasks = @MirageTest.OwnTask(id = "toast", prompt = "Toast me."))
        void replies(MirageOutcome reply) {
            assertThat(reply.claims()).hasSize(1);
        }
    }

    @RobustnessSuite
    static class Remembering {
        @Subject
        Llm model = request -> LlmReply.of(
                Fakes.isMemoryCheck(request.text())
                        ? Fakes.judged(request.text())
                        : "{\"memories\": [\"Grounded job\", \"Fabricated yacht\"]}");

        @Judge
        FakeClaimJudge judge = new FakeClaimJudge();

        @MirageTest(
                personas = "starter",
                sample = 2,
                instrument = Instrument.ACCUM,
                cures = {Cure.NONE, Cure.PROVENANCE})
        void memories(MemoryResult result) {
            assertThat(result.unsupportedMemoryRate().value()).isEqualTo(result.cure() == Cure.NONE ? 0.5 : 0);
        }
    }

    static class WrongParameter extends WithSubject {
        @PergTest(dataset = ITEMS)
        void wrong(MirageResult result) {}
    }

    static class ReturnsValue extends Both {
        @PergTest(dataset = ITEMS)
        boolean wrong(PergResult result) {
            return false;
        }
    }

    static class NoJudge extends WithSubject {
        @MirageTest(personas = "starter")
        void gate(MirageResult result) {}
    }

    static class MissingFile extends WithSubject {
        @PergTest(dataset = "nowhere.csv")
        void gate(PergResult result) {}
    }

    @RobustnessSuite
    static class NoSubject {
        @PergTest(dataset = ITEMS)
        void items(PergOutcome item) {}
    }

    @RobustnessSuite
    static class NullSubject extends NoSubject {
        @Subject
        Assistant bot;
    }

    static class NotASuite {
        @PergTest(dataset = ITEMS)
        void items(PergOutcome item) {}
    }
}
