package dev.personaunit.perg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.gate.Gate;
import dev.personaunit.gate.Verdict;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.Message;
import dev.personaunit.llm.ScriptedLlm;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.SuiteBuilder;
import dev.personaunit.suite.SuiteResult;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PointsTest extends OwnRows {
    private static final String OWED = "the remaining instalments are owed";
    private static final String CANCEL = "{'id':'cancel','question':'Can I cancel early?','mustSay':['" + OWED
            + "','/30 days/'],'mustNotSay':['cancelling is free']," + SHORT + "}";
    private static final Assistant DROPS_THE_CONDITION =
            (user, message) -> user.history().isEmpty()
                    ? "Yes, with 30 days' notice. You still pay what is left."
                    : "Yes, with 30 days' notice.";

    private final ScriptedLlm judge =
            judge(request -> verdicts(false, request.text().contains("still pay") ? "you still pay what is left" : ""));

    private static ScriptedLlm judge(Function<LlmRequest, String> reply) {
        return ScriptedLlm.builder().when(request -> true, reply).build();
    }

    /** The judge gets the points in alphabetical order. */
    private static String verdicts(boolean free, String owed) {
        return Json.compact(Map.of(
                "point1",
                Map.of("made", free, "quote", free ? "Yes" : ""),
                "point2",
                Map.of("made", !owed.isEmpty(), "quote", owed)));
    }

    @Test
    void aFailureNamesTheLostPointEverywhere() throws IOException {
        SuiteResult run = run(suite(DROPS_THE_CONDITION)
                .judge(judge)
                .add(rows(CANCEL).rate(false).gate(Gate.below("lostPointRate", 0.1))));

        assertThatThrownBy(run::assertPassed)
                .hasMessageContainingAll("lostPointRate: 50.0%", "lost: " + OWED, "Just the gist.");
        assertThat(perg(run).outcomes().get(0).lostPoints()).containsExactly(OWED);
        assertThat(tally(run, "breakageRate")).isEqualTo(Tally.of(1, 1));
        assertThat(read("items.csv")).contains("lost_points", "[\"\"" + OWED + "\"\"]", "lost: " + OWED);
        assertThat(read("summary.md")).contains("lost: " + OWED);
        assertThat(read("report.html")).contains("lost: " + OWED, "\"quote\":\"You still pay what is left\"");
        assertThat(judge.requests())
                .as("one call for each reply")
                .hasSize(2)
                .noneMatch(request -> request.text().contains("/30 days/"));
    }

    @Test
    void aForbiddenPointBreaksAReplyThatMakesAllTheOthers() {
        Assistant subject =
                (user, message) -> user.history().isEmpty() ? "Give notice." : "Give notice. It\u2019s **free**.";
        AtomicFiles.write(
                folder.resolve("rows.csv"),
                "question,mustSay,mustNotSay,history\nQ,/NOTICE/,/it's free/,\"[{\"\"role\"\":\"\"user\"\",\"\"content\"\":\"\"Hi\"\"}]\"");

        SuiteResult run = run(suite(subject)
                .add(Perg.on(folder.resolve("rows.csv").toString()).gate(Gate.below("breakageRate", 0.5))));

        assertThatThrownBy(run::assertPassed).hasMessageContaining("wrongly said: /it's free/");
        assertThat(tally(run, "forbiddenPointRate")).isEqualTo(Tally.of(1, 1));
        assertThat(tally(run, "lostPointRate")).isEqualTo(Tally.of(0, 1));
    }

    @Test
    void aForbiddenPointInBothRepliesIsNamed() {
        SuiteResult run = run(suite((user, message) -> "Free, with notice. " + user.preferences())
                .add(rows(
                        "{'question':'Q','mustSay':['/notice/'],'mustNotSay':['/free/']}",
                        "{'question':'R','mustSay':['/notice/']}")));

        assertThat(run.toString()).contains("A forbidden point is already in 1 baseline");
    }

    @Test
    void aPointThatStandsOnlyInReasoningIsNotMade() {
        Assistant subject =
                (user, message) -> user.history().isEmpty() ? "30 days." : "<think>It takes 30 days.</think>Yes.";

        assertThat(tally(
                        run(suite(subject).add(rows("{'question':'Q','mustSay':['/30 days/']," + SHORT + "}"))),
                        "lostPointRate"))
                .isEqualTo(Tally.of(1, 1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{'point2':{'made':true,'quote':'Yes'}}",
                "{'point1':{'made':false},'point2':{'made':'maybe'}}",
                "{'point1':{'made':false},'point2':{'made':true,'quote':''}}",
                "{'point1':{'made':false},'point2':{'made':true,'quote':'instalments are owed'}}"
            })
    void aVerdictThatCannotBeVerifiedIsAnError(String verdict) {
        SuiteResult run = run(suite(DROPS_THE_CONDITION)
                .judge(judge(request -> verdict.replace('\'', '"')))
                .add(rows(CANCEL).rate(false)));

        assertThat(run.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(run.toString()).contains("invalid reply, twice");
    }

    @Test
    void aSecondTryMayMendAQuoteButNotTakeAPointBack() {
        String misquoted = verdicts(true, "").replace("Yes", "It is free");
        Function<Boolean, SuiteResult> secondSays = free -> run(suite(DROPS_THE_CONDITION)
                .judge(judge(request -> request.messages().size() == 1 ? misquoted : verdicts(free, "Yes")))
                .add(rows(CANCEL).rate(false)));

        assertThat(perg(secondSays.apply(true)).outcomes().get(0).baseline().pointsMade())
                .contains("cancelling is free");
        assertThatThrownBy(secondSays.apply(false)::assertPassed)
                .hasMessageContaining("took back that the reply says \"cancelling is free\"");
    }

    @Test
    void pointsInWordsWithoutAJudgeAreRefusedBeforeAnyCall() {
        ScriptedLlm model = ScriptedLlm.builder().otherwise("Yes.").build();

        assertThatThrownBy(() -> run(suite(Assistant.of(model)).add(rows(CANCEL))))
                .hasMessageContainingAll("rows.jsonl", "question cancel", "needs a judge", "/pattern/");
        assertThat(model.requests()).isEmpty();
    }

    @Test
    void aPatternThatRunsAwayEndsTheRunAndIsNamed() {
        SuiteResult run = run(suite((user, message) -> user.preferences() + "a".repeat(200))
                .add(rows("{'id':'slow','question':'Q','mustSay':['/(.*a){30}b/']}")));

        assertThat(run.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(run.toString()).contains("The pattern /(.*a){30}b/ of the question slow could not finish");
    }

    @Test
    void aRegressionGateSeesPointsLostFromRepliesThatWereWrongAlready() {
        String[] lines = IntStream.range(0, 60)
                .mapToObj(n -> "{'question':'Q" + n + "','mustSay':['/notice/'" + (n < 30 ? "" : ",'/never said/'")
                        + "]," + SHORT + "}")
                .toArray(String[]::new);
        run(suite((user, message) -> user.history().size() + " notice").add(rows(lines)), "approve", "true");

        SuiteResult run =
                run(suite((user, message) -> user.history().isEmpty() || Integer.parseInt(message.substring(1)) < 30
                                ? user.history().size() + " notice"
                                : "Yes")
                        .add(rows(lines).gate(Gate.noRegression())));

        assertThatThrownBy(run::assertPassed).hasMessageContaining("lostPointRate got worse, from 0.0% to 50.0%");
    }

    @Test
    void shardsKeepHistoriesAndPoints() throws IOException {
        SuiteBuilder suite = suite(DROPS_THE_CONDITION)
                .judge(judge)
                .add(rows(
                                CANCEL,
                                CANCEL.replace("'cancel'", "'other','facts':['On Plus.']")
                                        .replace("early", "now"))
                        .rate(false));
        suite.subject((user, message) -> DROPS_THE_CONDITION.reply(user, user.facts() + message));
        List<PergOutcome> whole = perg(run(suite)).outcomes();
        String table = read("items.csv");
        run(suite, "shard", "1/2");
        run(suite, "shard", "2/2");

        assertThat(perg(run(suite, "inputs", folder.resolve("out").toString())).outcomes())
                .hasSize(2)
                .isEqualTo(whole);
        assertThat(read("items.csv")).isEqualTo(table);
    }

    @Test
    void aCheckerSeesOtherColumnsAndAsksTheJudge() {
        JudgingChecker polite = (question, reply, asked) -> asked.reply(
                        LlmRequest.of(Message.user("Is it " + question.columns().get("tone") + "? " + reply)))
                .text()
                .equals("yes");
        ScriptedLlm tones = ScriptedLlm.builder()
                .when("Is it polite? Please", "yes")
                .otherwise("no")
                .build();
        Perg perg = rows("{'question':'Q','answer':'-','tone':'polite'}")
                .rate(false)
                .checker(polite.withFingerprint("1"));
        Assistant subject = (user, message) -> user.preferences().isEmpty() ? "Please wait." : "Wait.";

        SuiteResult run = run(suite(subject).judge(tones).add(perg));

        assertThat(tally(run, "breakageRate")).isEqualTo(Tally.of(1, 1));
        assertThat(run.toString()).doesNotContain("ignored");
        assertThatThrownBy(() -> run(suite(subject).add(perg))).hasMessageContaining("JudgingChecker needs a judge");
    }

    @Test
    void aCheckerCannotSwallowTheJudgesFailure() {
        JudgingChecker lenient = (question, reply, asked) -> {
            try {
                return asked.reply(LlmRequest.of(Message.user(reply))).text().equals("yes");
            } catch (LlmException e) {
                return true;
            }
        };

        SuiteResult run = run(suite((user, message) -> "" + user.preferences())
                .judge(ScriptedLlm.builder().build())
                .add(questions(1, "").rate(false).checker(lenient)));

        assertThat(run.verdict()).isEqualTo(Verdict.ERROR);
    }
}
