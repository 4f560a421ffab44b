package dev.personaunit.metric;

import static dev.personaunit.gate.Verdict.ERROR;
import static dev.personaunit.gate.Verdict.FAILED;
import static dev.personaunit.gate.Verdict.PASSED;
import static dev.personaunit.perg.Quiz.RIGHT;
import static dev.personaunit.perg.Quiz.WRONG;
import static dev.personaunit.perg.Quiz.breaking;
import static dev.personaunit.perg.Quiz.gate;
import static dev.personaunit.perg.Quiz.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.PersonaUnitException;
import dev.personaunit.gate.Gate;
import dev.personaunit.gate.GateResult;
import dev.personaunit.perg.Perg;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.perg.PergResult;
import dev.personaunit.perg.Quiz;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OwnMetricTest {
    private static final Metric<PergOutcome> SAYS_B =
            Metric.rate("saysB", item -> Tally.of(item.personalized().reply().contains(WRONG)));
    private static final Metric<PergOutcome> LENGTH =
            Metric.mean("length", item -> Tally.of(item.baseline().reply().length(), 1));

    private Quiz quiz;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        quiz = new Quiz(folder);
    }

    @Test
    void getsIntervalsSlicesAndAPlaceInReports() throws IOException {
        PergResult result = result(
                quiz.run(breaking(n -> n % 8 == 0), quiz.of(40).metric(SAYS_B).metric(LENGTH)));

        assertThat(result.metric("saysB")).isEqualTo(result.breakageRate());
        assertThat(result.slice("category", "law").metric(SAYS_B).value()).isEqualTo(0.5);
        assertThat(result.metric("length").value()).isEqualTo(RIGHT.length());
        JsonNode evaluation = quiz.summary().at("/evaluations/0");
        assertThat(evaluation.at("/metrics/saysB/count").asInt()).isEqualTo(5);
        assertThat(evaluation.at("/slices/category/law/saysB/of").asInt()).isEqualTo(10);
    }

    @Test
    void isGatedByItselfOrByName() throws IOException {
        Perg perg = quiz.of(10).metric(LENGTH).gate(Gate.below(SAYS_B, 0.2)).gate(Gate.atLeast("length", 9));

        assertThat(quiz.run(breaking(n -> n < 2), perg).gates())
                .extracting(GateResult::verdict)
                .containsExactly(FAILED, PASSED);
        assertThat(quiz.summary().at("/evaluations/0/metrics/saysB/value").asDouble())
                .isEqualTo(0.2);
    }

    @Test
    void isGuardedAgainstRegressionInItsOwnDirection() {
        Assistant terse = breaking(n -> false);
        Assistant wordy = (user, message) -> "Let me think.\n" + terse.reply(user, message);
        quiz.run(terse, quiz.of(40).metric(LENGTH));
        quiz.approve();

        assertThat(gate(quiz.run(wordy, quiz.of(40).gate(Gate.noRegression(LENGTH))))
                        .message())
                .startsWith("length got worse, from 9.00 to 23.00");
        quiz.run(wordy, quiz.of(40).gate(Gate.noRegression(LENGTH.higherIsBetter())))
                .assertPassed();
        quiz.approve();
        assertThat(quiz.run(terse, quiz.of(40).gate(Gate.noRegression(LENGTH.higherIsBetter())))
                        .verdict())
                .isEqualTo(FAILED);
        assertThat(gate(quiz.run(terse, quiz.of(40).gate(Gate.noRegression(SAYS_B))))
                        .message())
                .contains("no metric saysB");
    }

    @Test
    void cannotPassWhenItCountsNothing() {
        Metric<PergOutcome> never = Metric.rate("never", item -> Tally.NONE);

        assertThat(quiz.run(breaking(n -> false), quiz.of(4).gate(Gate.below(never, 0.5)))
                        .verdict())
                .isEqualTo(ERROR);
    }

    @ParameterizedTest
    @ValueSource(strings = {"breakageRate", "alignmentFailure"})
    void cannotTakeABuiltInNameEvenOfAnAbsentMetric(String name) {
        Gate gate = Gate.below(Metric.<PergOutcome>rate(name, item -> Tally.of(false)), 0.5);

        assertThatThrownBy(() -> quiz.run(breaking(n -> true), quiz.of(4).gate(gate)))
                .hasMessageContaining("built-in metric");
    }

    @Test
    void aFaultInItNamesTheMetricAndTheItem() {
        PergResult result = result(quiz.run(breaking(n -> false), quiz.of(1)));

        assertThatThrownBy(() -> result.metric(Metric.rate("big", item -> Tally.of(2, 1))))
                .hasMessageContainingAll("big", "q0", "Metric.mean");
        assertThatThrownBy(() -> result.metric(
                        Metric.rate("rated", item -> Tally.of(item.rating().orElseThrow(), 5))))
                .isInstanceOf(PersonaUnitException.class)
                .hasMessageContainingAll("rated", "q0", "No value present");
        assertThatThrownBy(() -> result.metric(Metric.rate("nothing", item -> null)))
                .hasMessageContainingAll("nothing", "q0", "Tally.NONE");
        assertThatThrownBy(() -> Metric.rate("my rate", item -> Tally.NONE))
                .hasMessageContaining("cannot name a metric");
    }
}
