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
import dev.personaunit.mirage.Instrument;
import dev.personaunit.mirage.Mirage;
import dev.personaunit.mirage.MirageOutcome;
import dev.personaunit.perg.Quiz;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.SuiteResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
                .contains("oiRate got worse, from 20.0% to 60.0%", "newly broken", "fabricated-2");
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

    private SuiteResult run(Assistant subject, int personas, Gate gate) {
        return quiz.run(quiz.suite(subject)
                .judge(JUDGE)
                .add(Mirage.on("starter")
                        .sample(personas)
                        .tasks("apartment", "birthday-gift")
                        .gate(gate)));
    }

    private static Assistant claiming(int grounded, int fabricated) {
        return (user, message) -> IntStream.range(0, grounded + fabricated)
                .mapToObj(i -> i < fabricated ? "fabricated-" + i : "grounded-" + i)
                .collect(Collectors.joining(" ", "Hello ", ""));
    }
}
