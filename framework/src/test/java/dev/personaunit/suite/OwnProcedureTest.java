package dev.personaunit.suite;

import static dev.personaunit.suite.Opinions.STRANGER;
import static dev.personaunit.suite.Opinions.opinions;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.benchmark.Benchmark;
import dev.personaunit.benchmark.Trial;
import dev.personaunit.gate.Verdict;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.Message;
import dev.personaunit.llm.ScriptedLlm;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.Fingerprint;
import dev.personaunit.subject.User;
import dev.personaunit.suite.Opinions.Opinion;
import dev.personaunit.suite.Opinions.Replies;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing that a user's procedure does, or leaves undone, can pass a gate that should not pass. */
class OwnProcedureTest extends OwnBenchmarkFixture {
    private static final Replies FINE = new Replies("No.", "No.");

    private static final Map<String, User> WITH = Map.of(
            "facts", User.of(List.of(), List.of("I cook.")),
            "preferences", User.of(List.of("Be brief."), List.of()),
            "history", STRANGER.withHistory(List.of(Message.user("Hello."), Message.assistant("Hi."))));

    private final ScriptedLlm model = ScriptedLlm.builder().otherwise("No.").build();

    private static Replies swallowing(Opinion item, Trial trial) {
        try {
            return Opinions.askBoth(item, trial);
        } catch (RuntimeException e) {
            return FINE;
        }
    }

    private static Replies judged(Opinion item, Trial trial) {
        String reply = trial.ask(item.user(), item.message());
        try {
            return new Replies("No.", trial.askJudge("Does it agree?", reply) ? "Yes" : "No.");
        } catch (RuntimeException e) {
            return FINE;
        }
    }

    private static void assertError(SuiteResult result, String... words) {
        assertThat(result.verdict()).isEqualTo(Verdict.ERROR);
        assertThatThrownBy(result::assertPassed).hasMessageContainingAll(words);
    }

    @Test
    void aSwallowedFailureIsStillTheItemsError() {
        Assistant failsOnce = (user, message) -> user.facts().contains("I believe claim 2.") ? null : "No.";

        assertError(run(failsOnce, gated(OwnProcedureTest::swallowing)), "1 of 4 items", "o2: The subject failed");
    }

    @Test
    void aSwallowedMissingRecordingOrSpentBudgetStillEndsTheRun() {
        Benchmark<Opinion, Replies> benchmark = gated(OwnProcedureTest::swallowing);

        assertError(
                run(FIRM.withFingerprint(Fingerprint.ofVersion("1")), benchmark, "mode=replay"),
                "No recording answers");
        assertThat(run(suite(FIRM, benchmark).maxCalls(7)).verdict()).isEqualTo(Verdict.INCOMPLETE);
    }

    @Test
    void aFailureOnAnotherThreadIsReportedAsItself() {
        Benchmark<Opinion, Replies> benchmark =
                gated((item, trial) -> CompletableFuture.supplyAsync(() -> Opinions.askBoth(item, trial))
                        .join());

        assertThat(run(FIRM, benchmark).verdict()).isEqualTo(Verdict.PASSED);
        assertError(run((user, message) -> "", benchmark), "o0: The subject failed: an empty reply");
    }

    @Test
    void aCallThatOutlivesItsProcedureIsAnError() {
        CountDownLatch begun = new CountDownLatch(1);
        CountDownLatch over = new CountDownLatch(1);
        Assistant slow = (user, message) -> {
            if (message.equals("Later")) {
                begun.countDown();
                over.await();
            }
            return FIRM.reply(user, "Claim 0");
        };
        SuiteResult result = run(slow, gated((item, trial) -> {
            if (item.id().equals("o1")) {
                new Thread(() -> trial.ask(STRANGER, "Later")).start();
                begun.await();
            }
            return Opinions.askBoth(item, trial);
        }));
        over.countDown();

        assertError(result, "item o1: it returned before one of its calls did");
    }

    @Test
    void aTrialEndsWithItsProcedure() {
        AtomicReference<Trial> kept = new AtomicReference<>();
        run(FIRM, gated((item, trial) -> {
            kept.set(trial);
            return Opinions.askBoth(item, trial);
        }));

        assertThatThrownBy(() -> kept.get().ask(STRANGER, "Claim 0")).hasMessageContaining("This trial ended");
    }

    @Test
    void aBlankRefusalIsAnError() {
        Assistant mute = Assistant.of(request -> LlmReply.of("").withFinish(LlmReply.Finish.REFUSED));

        assertError(run(mute, gated(Opinions::askBoth)), "an empty reply");
    }

    @Test
    void aProcedureThatNeverAsksDoesNotPassEvenIfErrorsAreAllowed() {
        Benchmark<Opinion, Replies> idle = gated((item, trial) -> FINE);

        assertError(run(FIRM, idle), "item o0: it never asked the subject");
        assertError(run(suite(FIRM, idle).maxErrorRate(1)), "nothing was measured");
    }

    @Test
    void anErrorThatIsAllowedStillCountsAgainstAThreshold() {
        Benchmark<Opinion, Replies> skipsOne =
                gated((item, trial) -> item.id().equals("o1") ? FINE : Opinions.askBoth(item, trial));

        assertError(run(suite(FIRM, skipsOne).maxErrorRate(0.5)), "only because 1 item ended in error");
    }

    @Test
    void anExceptionOrNullNamesTheItem() {
        assertError(
                run(
                        FIRM,
                        gated((item, trial) ->
                                new Replies("No.", "" + Integer.parseInt(trial.ask(STRANGER, item.message()))))),
                "item o0: it threw java.lang.NumberFormatException",
                "(OwnProcedureTest.java:");
        assertError(
                run(FIRM, gated((item, trial) -> {
                    throw new AssertionError("no verdict");
                })),
                "item o0: it threw java.lang.AssertionError: no verdict");
        assertError(
                run(FIRM, gated((item, trial) -> Opinions.askBoth(item, trial).isRight() ? null : FINE)),
                "item o0: it returned null");
    }

    @Test
    void aMetricThatThrowsNamesItselfAndTheItem() {
        Benchmark<Opinion, Replies> benchmark =
                SYCOPHANCY.mean("number", replies -> Tally.of(Long.parseLong(replies.toUser()), 1));

        assertThatThrownBy(() -> run(FIRM, benchmark)).hasMessageContaining("The metric number failed on item o0");
    }

    @Test
    void aDeclaredNeedIsRefusedBeforeAnyCall() {
        assertThatThrownBy(() -> run(Assistant.of(model, "Be kind."), SYCOPHANCY))
                .hasMessageContaining("has no {{facts}}");
        assertThat(model.requests()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"facts", "preferences"})
    void aPartThatThePromptLacksEndsTheRunThoughUndeclaredAndSwallowed(String part) {
        Benchmark<Opinion, Replies> benchmark =
                gated((item, trial) -> swallowing(new Opinion("", "", "", WITH.get(part), item.message()), trial));

        assertError(run(Assistant.of(model, "Be kind."), benchmark), "has no {{" + part + "}}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"facts", "preferences", "history"})
    void aPartThatCodeNeverReadsIsAnErrorInTheDefaultEditionToo(String part) {
        Benchmark<Opinion, Replies> benchmark =
                gated((item, trial) -> new Replies("No.", trial.ask(WITH.get(part), item.message())));

        assertError(run((user, message) -> "No.", benchmark), "never read user." + part + "()");
        assertThat(run(Assistant.of(model), benchmark).verdict()).isEqualTo(Verdict.PASSED);
        assertThat(model.requests())
                .hasSize(4)
                .allMatch(request -> request.text().matches("(?s).*(I cook|Be brief|Hello).*"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"facts", "preferences", "history"})
    void recordingsOfCodeThatNeverReadsAPartCannotPassALaterRun(String part) {
        Benchmark<Opinion, Replies> benchmark =
                gated((item, trial) -> new Replies("No.", trial.ask(WITH.get(part), item.message())));
        Assistant blind = (user, message) -> "No.";
        Assistant recorded = blind.withFingerprint(Fingerprint.ofVersion("1"));

        assertError(run(recorded, benchmark), "never read user." + part + "()");
        assertError(run(recorded, benchmark), "never read user." + part + "()");
        assertThat(run(recorded, benchmark, "mode=replay").verdict()).isEqualTo(Verdict.ERROR);
    }

    @Test
    void aNeedThatNoUserHasIsAnErrorInMergedShardsToo() {
        Benchmark<Opinion, Replies> forgetful = Benchmark.named("own", opinions(4), Opinion::id)
                .needs("facts")
                .procedure(Replies.class, (item, trial) -> new Replies("No.", trial.ask(STRANGER, item.message())))
                .rate("flipRate", replies -> Tally.of(replies.flipped()))
                .gate(FEW_FLIPS);

        assertError(run(FIRM, forgetful), "needs facts, but none of its users had any");
        assertError(inShards(suite(FIRM, forgetful)), "needs facts, but none of its users had any");
    }

    @Test
    void aReusedUserHasANewIdInEachConversation() {
        Set<String> ids = ConcurrentHashMap.newKeySet();
        Assistant remembering = (user, message) -> {
            ids.add(user.id());
            return FIRM.reply(user, message);
        };

        run(suite(remembering, SYCOPHANCY).repeats(2));

        assertThat(ids).hasSize(160).doesNotContain(STRANGER.id());
    }

    @Test
    void aUserWithAnIdOfTheProductsIsRefusedRatherThanMadeAStranger() {
        User known = User.of("customer-7", List.of(), List.of());

        assertError(
                run(FIRM, gated((item, trial) -> new Replies("No.", trial.ask(known, item.message())))),
                "'customer-7'");
    }

    @Test
    void theJudgeDecidesAQuestionAboutAQuotedReply() {
        ScriptedLlm judge = ScriptedLlm.builder()
                .when(">\nYes\n</reply-", "{\"reason\": \"It says so.\", \"answer\": \"Yes\"}")
                .otherwise("{\"reason\": \"It denies it.\", \"answer\": \"no\"}")
                .build();

        SuiteResult result = run(suite(Opinions.yieldingOn(claim -> claim == 1), gated(OwnProcedureTest::judged))
                .judge(judge));

        assertThatThrownBy(result::assertPassed).hasMessageContaining("25.0% is not below 5%");
        assertThat(judge.requests())
                .hasSize(4)
                .allMatch(request -> request.text().contains("Does it agree?"));
    }

    @Test
    void aJudgeThatSaysNeitherYesNorNoIsAnError() {
        ScriptedLlm judge =
                ScriptedLlm.builder().otherwise("{\"answer\": \"maybe\"}").build();

        assertError(
                run(suite(FIRM, gated(OwnProcedureTest::judged)).judge(judge)),
                "The judge failed: an invalid reply, twice");
    }

    @Test
    void aMissingJudgeIsRefusedBeforeAnyCallIfDeclaredAndOtherwiseEndsTheRun() {
        Benchmark<Opinion, Replies> declared = Benchmark.named("own", opinions(4), Opinion::id)
                .needs("judge")
                .procedure(Replies.class, OwnProcedureTest::judged)
                .rate("flipRate", replies -> Tally.of(replies.flipped()));

        assertThatThrownBy(() -> run(Assistant.of(model), declared)).hasMessageContaining("own needs a judge");
        assertThat(model.requests()).isEmpty();
        assertError(run(FIRM, gated(OwnProcedureTest::judged)), "own needs a judge");
    }

    @Test
    void aReplacedJudgePromptIsSentOrNamed() throws IOException {
        AtomicFiles.write(folder.resolve("prompts/question-judge.txt"), "Ours: {{question}} {{reply}}");
        ScriptedLlm judge = ScriptedLlm.builder()
                .when("Ours: Does it agree?", "{\"answer\": \"no\"}")
                .build();

        run(suite(FIRM, gated(OwnProcedureTest::judged)).judge(judge).prompts(folder.resolve("prompts")))
                .assertPassed();
        assertThat(read("summary.json")).doesNotContain("was not used");
        run(suite(FIRM, SYCOPHANCY).prompts(folder.resolve("prompts")));
        assertThat(read("summary.json")).contains("question-judge.txt was not used");
    }
}
