package dev.personaunit.gate;

import static dev.personaunit.gate.Verdict.ERROR;
import static dev.personaunit.gate.Verdict.PASSED;
import static dev.personaunit.perg.Quiz.RIGHT;
import static dev.personaunit.perg.Quiz.breaking;
import static dev.personaunit.perg.Quiz.counts;
import static dev.personaunit.perg.Quiz.gate;
import static dev.personaunit.perg.Quiz.losing;
import static dev.personaunit.perg.Quiz.number;
import static dev.personaunit.perg.Quiz.result;
import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.metric.Metric;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.perg.PergResult;
import dev.personaunit.perg.Quiz;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.SuiteBuilder;
import dev.personaunit.suite.SuiteResult;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LostItemsTest {
    private static final Gate BELOW_5 = Gate.below("breakageRate", 0.05);

    private Quiz quiz;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        quiz = new Quiz(folder);
    }

    @Test
    void aFailedCallOrAnEmptyReplyIsNeitherRightNorWrong() {
        Assistant flaky = losing(
                n -> n == 0,
                (user, message) -> user.preferences().isEmpty()
                        ? RIGHT
                        : switch (number(message)) {
                            case 1 -> " \n";
                            case 2 -> null;
                            default -> RIGHT;
                        });
        SuiteResult run = quiz.run(flaky, quiz.of(10).gate(Gate.below("breakageRate", 0.9)));

        assertThat(result(run).errors()).containsOnlyKeys("q0", "q1", "q2");
        assertThat(counts(result(run), "breakageRate")).isEqualTo("0/7");
        assertThat(gate(run).verdict()).isEqualTo(ERROR);
        assertThat(gate(run).message()).contains("3 of 10 items", "maxErrorRate", "connection lost");
    }

    @ParameterizedTest
    @CsvSource({"2, PASSED", "3, ERROR"})
    void onePercentOfItemsMayBeLost(int lost, Verdict verdict) {
        assertThat(quiz.run(
                                losing(n -> n < lost, breaking(n -> false)),
                                quiz.of(200).gate(BELOW_5))
                        .verdict())
                .isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({"7, PASSED", "8, ERROR", "9, ERROR", "10, FAILED"})
    void aThresholdMustHoldEvenIfEveryLostItemWentWrong(int broken, Verdict verdict) {
        PergResult result = result(quiz.run(losing(n -> n >= 198, breaking(n -> n < broken)), quiz.of(200)));

        assertThat(BELOW_5.check(result).verdict()).isEqualTo(verdict);
        assertThat(Gate.atLeast("personalizedAccuracy", 0.951).check(result).verdict())
                .isEqualTo(verdict);
    }

    @Test
    void saysWhatTheLostItemsCouldHide() {
        GateResult gate = gate(quiz.run(
                losing(n -> n >= 198, breaking(n -> n < 9)), quiz.of(200).gate(BELOW_5)));

        assertThat(gate.explanation())
                .contains("4.5% is below 5% only because 2 items", "could be 5.5%", "q198 is in error");
    }

    @Test
    void theIntervalsEndMustHoldWithTheLostItemsToo() {
        // Wilson's upper end is 1.9% for 0 of 198, and 3.6% for 2 of 200.
        PergResult result = result(quiz.run(losing(n -> n < 2, breaking(n -> false)), quiz.of(200)));

        assertThat(Gate.below("breakageRate", 0.03).byUpperBound().check(result).verdict())
                .isEqualTo(ERROR);
        assertThat(Gate.below("breakageRate", 0.04).byUpperBound().check(result).verdict())
                .isEqualTo(PASSED);
    }

    @Test
    void aSliceCannotHideItsLossesInTheWholeRun() {
        PergResult result = result(quiz.run(losing(n -> n < 2, breaking(n -> false)), quiz.of(200)));
        Gate onAMean = Gate.below(
                Metric.<PergOutcome>mean(
                        "length", item -> Tally.of(item.baseline().reply().length(), 1)),
                50);

        assertThat(BELOW_5.slice("source", "book").check(result).verdict()).isEqualTo(PASSED);
        assertThat(BELOW_5.slice("source", "exam").check(result).verdict()).isEqualTo(ERROR);
        assertThat(onAMean.check(result).verdict()).isEqualTo(PASSED);
        assertThat(onAMean.slice("source", "exam").check(result).verdict()).isEqualTo(ERROR);
    }

    @Test
    void aCleanSliceOfAnErrorRiddenRunCannotPass() {
        PergResult result = result(quiz.run(losing(n -> n < 10, breaking(n -> false)), quiz.of(40)));

        assertThat(BELOW_5.check(result.slice("source", "book")).verdict()).isEqualTo(ERROR);
    }

    @Test
    void everyLostRepeatCounts() {
        SuiteBuilder suite =
                quiz.suite(losing(n -> n == 0, breaking(n -> false))).repeats(3).maxErrorRate(0.1);

        assertThat(gate(quiz.run(suite.add(quiz.of(20).gate(BELOW_5)))).message())
                .contains("could be 5.0%");
    }
}
