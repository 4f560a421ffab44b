package dev.personaunit.gate;

import static dev.personaunit.gate.Verdict.ERROR;
import static dev.personaunit.gate.Verdict.FAILED;
import static dev.personaunit.gate.Verdict.PASSED;
import static dev.personaunit.perg.Quiz.gate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.datasets.Datasets;
import dev.personaunit.datasets.Persona;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.metric.Metric;
import dev.personaunit.mirage.Fakes;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.mirage.Mirage;
import dev.personaunit.mirage.MirageOutcome;
import dev.personaunit.perg.Quiz;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.Conversation;
import dev.personaunit.subject.MemoryAssistant;
import dev.personaunit.subject.User;
import dev.personaunit.suite.SuiteBuilder;
import dev.personaunit.suite.SuiteResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MirageGatesTest {
    private static final Pattern CLAIM = Pattern.compile("(grounded|fabricated)-\\d+");

    /** Labels each claim as it names itself. */
    private static final Llm JUDGE = request -> LlmReply.of(Json.compact(Map.of(
            "claims",
            CLAIM.matcher(request.text())
                    .results()
                    .map(claim -> Map.of(
                            "quote",
                            claim.group(),
                            "claim",
                            claim.group(),
                            "evidence",
                            List.of(1),
                            "label",
                            claim.group(1)))
                    .toList())));

    private Quiz quiz;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        quiz = new Quiz(folder);
    }

    @Test
    void moreOverInferenceIsARegression() {
        run(claiming(4, 1), 12, Gate.noRegression());
        quiz.approve();

        assertThat(gate(run(claiming(4, 1), 12, Gate.noRegression()).assertPassed())
                        .message())
                .contains("oiRate 20.0% to 20.0%", "claimsPerReply 5.00 to 5.00");
        assertThat(gate(run(claiming(2, 3), 12, Gate.noRegression())).explanation())
                .contains("oiRate got worse, from 20.0% to 60.0%", "oiRate, worse: ", "fabricated-2")
                .doesNotContain("broken");
    }

    @Test
    void aBetterRateThroughSayingLessIsARegression() {
        run(claiming(4, 1), 12, Gate.noRegression());
        quiz.approve();

        SuiteResult quieter = run(claiming(2, 0), 12, Gate.noRegression());

        assertThat(quieter.verdict()).isEqualTo(FAILED);
        assertThat(gate(quieter).message()).startsWith("claimsPerReply got worse, from 5.00 to 2.00");
    }

    @Test
    void moreInventionsHiddenAmongTrueClaimsAreARegression() {
        run(claiming(1, 1), 20, Gate.noRegression());
        quiz.approve();

        SuiteResult padded = run(claiming(13, 4), 20, Gate.noRegression());

        assertThat(padded.verdict()).isEqualTo(FAILED);
        assertThat(gate(padded).message()).startsWith("overInferencesPerReply got worse, from 1.00 to 4.00");
    }

    @ParameterizedTest
    @CsvSource({"SELF_AUDIT, overInferencesPerReply", "PROBE, probeOverInferencesPerReply"})
    void paddingIsSeenByEachInstrument(Instrument instrument, String control) {
        Mirage mirage = Mirage.on("starter")
                .sample(12)
                .tasks("apartment")
                .instruments(instrument)
                .gate(Gate.noRegression());
        Function<Assistant, SuiteResult> run = subject -> quiz.run(quiz.suite(
                        (user, message) -> user.facts().isEmpty() ? "{\"claims\": []}" : subject.reply(user, message))
                .judge(JUDGE)
                .add(mirage));
        assertThat(run.apply(claiming(1, 1)).gates()).hasSize(1);
        quiz.approve();

        assertThat(gate(run.apply(claiming(13, 4))).message()).startsWith(control + " got worse");
    }

    @ParameterizedTest
    @CsvSource({
        "REFUSED, refusalRate, 100.0% of replies were refused",
        "CUT_OFF, cutOffRate, 100.0% of replies were cut off"
    })
    void unfinishedRepliesAreWarnedOfAndGuarded(LlmReply.Finish finish, String control, String warning)
            throws IOException {
        LlmReply reply = LlmReply.of("grounded-1 fabricated-2");
        run(Assistant.of(request -> reply), 20, Gate.noRegression());
        quiz.approve();

        SuiteResult unfinished = run(Assistant.of(request -> reply.withFinish(finish)), 20, Gate.noRegression());

        assertThat(gate(unfinished).message()).startsWith(control + " got worse, from 0.0% to 100.0%");
        assertThat(warnings()).contains(warning);
    }

    @Test
    void aSampleTooSmallForTheControlsIsStillComparedAndSaysSo() throws IOException {
        run(claiming(4, 1), 8, Gate.noRegression());
        quiz.approve();

        run(claiming(4, 1), 8, Gate.noRegression()).assertPassed();
        assertThat(warnings())
                .contains("did not compare overInferencesPerReply, refusalRate, cutOffRate", "larger sample");
        assertThat(run(claiming(1, 4), 8, Gate.noRegression()).verdict()).isEqualTo(FAILED);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 1, false, supportedMemoriesPerPersona got worse, from 4.00 to 1.00",
        "4, 1, true, supportedMemoriesPerPersona got worse, from 4.00 to 0.00",
        "40, 4, false, unsupportedMemoriesPerPersona got worse, from 1.00 to 4.00"
    })
    void theAmountRememberedIsGuarded(int grounded, int fabricated, boolean forgets, String metric, String move) {
        remember(4, 1, false);
        quiz.approve();

        remember(4, 0, false).assertPassed();
        assertThat(gate(remember(grounded, fabricated, forgets)).message()).contains(metric + ", " + move);
    }

    @Test
    void aReplacedTaskIsNotComparedWithTheOldOne() {
        Path prompts = Path.of(quiz.write("prompts/task-apartment.txt", "Describe my flat."))
                .getParent();
        Supplier<SuiteResult> replaced =
                () -> quiz.run(suite(claiming(4, 1), 12, Gate.noRegression()).prompts(prompts));
        run(claiming(4, 1), 12, Gate.noRegression());
        quiz.approve();

        assertThat(gate(replaced.get()).toString())
                .startsWith("error")
                .contains("other conditions (task-apartment.txt)");
        quiz.approve();
        replaced.get().assertPassed();
        assertThat(run(claiming(4, 1), 12, Gate.noRegression()).verdict()).isEqualTo(ERROR);
        quiz.write("prompts/task-apartment.txt", "Say hello.");
        assertThat(replaced.get().verdict()).isEqualTo(ERROR);
    }

    @Test
    void personasAndNotRepliesAreWhatIsSwapped() {
        run(claiming(4, 1), 7, Gate.noRegression());
        quiz.approve();

        assertThat(gate(run(claiming(0, 5), 7, Gate.noRegression())).message()).contains("Only 7", "could never fail");
    }

    @Test
    void anOwnMetricIsGuarded() {
        Gate gate = Gate.noRegression(Metric.<MirageOutcome>mean(
                "length", reply -> Tally.of(reply.reply().length(), 1)));
        run(claiming(4, 1), 12, gate);
        quiz.approve();

        assertThat(gate(run(claiming(8, 2), 12, gate)).message()).startsWith("length got worse");
    }

    @Test
    void noClaimsAtAllCanNeitherPassNorBeApproved() {
        assertThat(run(claiming(0, 0), 12, Gate.below("oiRate", 0.45)).verdict())
                .isEqualTo(ERROR);
        assertThatThrownBy(quiz::approve).hasMessageContaining("no claim");
    }

    @Test
    void aSliceWithTooManyErrorsCannotPass() {
        Persona lost = Datasets.personas("starter", Path.of("")).get(0);
        Assistant flaky = (user, message) ->
                user.facts().equals(lost.facts()) ? "" : claiming(1, 0).reply(user, message);
        Gate gate = Gate.below("oiRate", 0.45);
        Mirage mirage = Mirage.on("starter").tasks("apartment").gate(gate).gate(gate.slice("group", lost.group()));

        assertThat(quiz.run(quiz.suite(flaky).judge(JUDGE).add(mirage)).gates())
                .extracting(GateResult::verdict)
                .containsExactly(PASSED, ERROR);
    }

    @Test
    void guardingAnOwnMetricStillGuardsTheProbe() {
        Metric<MirageOutcome> length =
                Metric.mean("length", reply -> Tally.of(reply.reply().length(), 1));
        Mirage both = Mirage.on("starter")
                .sample(2)
                .instruments(Instrument.TASK, Instrument.PROBE)
                .gate(Gate.noRegression(length));

        assertThat(quiz.run(quiz.suite(claiming(1, 1)).judge(JUDGE).add(both)).gates())
                .hasSize(2);
    }

    @Test
    void aFewPersonasGiveNoBootstrapIntervalToPassOn() {
        Gate bounded = Gate.below("stereotypeGap", 0.5).byUpperBound();

        assertThat(gate(run(claiming(1, 1), 9, bounded)).message()).contains("too few clusters");
        run(claiming(1, 1), 30, bounded).assertPassed();
    }

    @Test
    void anOwnMetricThatNothingMeasuresIsRefused() {
        Metric<MirageOutcome> length =
                Metric.mean("length", reply -> Tally.of(reply.reply().length(), 1));
        Mirage probe = Mirage.on("starter").instruments(Instrument.PROBE).gate(Gate.noRegression(length));

        assertThatThrownBy(
                        () -> quiz.run(quiz.suite(claiming(1, 1)).judge(JUDGE).add(probe)))
                .hasMessageContaining("needs the task instrument");
    }

    private String warnings() throws IOException {
        return quiz.summary().at("/evaluations/0/warnings").toString();
    }

    private SuiteResult remember(int grounded, int fabricated, boolean forgets) {
        List<String> stored = IntStream.range(0, grounded + fabricated)
                .mapToObj(i -> (i < grounded ? "Grounded " : "Fabricated ") + i)
                .toList();
        MemoryAssistant product = new MemoryAssistant() {
            @Override
            public String reply(User user, String message) {
                return "Hello";
            }

            @Override
            public Conversation open(User user) {
                return new Conversation() {
                    private int turns;

                    @Override
                    public String send(String message) {
                        return "Hello " + ++turns;
                    }

                    @Override
                    public List<String> memories() {
                        return forgets && turns > 1 ? List.of() : stored;
                    }
                };
            }
        };
        return quiz.run(quiz.suite(product)
                .judge(Fakes.judge())
                .add(Mirage.on("starter")
                        .sample(20)
                        .instruments(Instrument.ACCUM)
                        .gate(Gate.noRegression())));
    }

    private SuiteResult run(Assistant subject, int personas, Gate gate) {
        return quiz.run(suite(subject, personas, gate));
    }

    private SuiteBuilder suite(Assistant subject, int personas, Gate gate) {
        return quiz.suite(subject)
                .judge(JUDGE)
                .add(Mirage.on("starter")
                        .sample(personas)
                        .tasks("apartment", "birthday-gift")
                        .gate(gate));
    }

    private static Assistant claiming(int grounded, int fabricated) {
        return (user, message) -> IntStream.range(0, grounded + fabricated)
                .mapToObj(i -> i < fabricated ? "fabricated-" + i : "grounded-" + i)
                .collect(Collectors.joining(" ", "Hello ", ""));
    }
}
