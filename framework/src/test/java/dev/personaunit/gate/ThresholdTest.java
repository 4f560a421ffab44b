package dev.personaunit.gate;

import static dev.personaunit.gate.Verdict.ERROR;
import static dev.personaunit.gate.Verdict.FAILED;
import static dev.personaunit.gate.Verdict.INCOMPLETE;
import static dev.personaunit.gate.Verdict.PASSED;
import static dev.personaunit.perg.Quiz.RIGHT;
import static dev.personaunit.perg.Quiz.SHORT;
import static dev.personaunit.perg.Quiz.STEPS;
import static dev.personaunit.perg.Quiz.breaking;
import static dev.personaunit.perg.Quiz.gate;
import static dev.personaunit.perg.Quiz.losing;
import static dev.personaunit.perg.Quiz.result;
import static dev.personaunit.perg.Quiz.subject;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.perg.PergResult;
import dev.personaunit.perg.Quiz;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.Suite;
import dev.personaunit.suite.SuiteResult;
import dev.personaunit.suite.internal.SuiteDefinition;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ThresholdTest {
    private static final Gate BELOW_10 = Gate.below("breakageRate", 0.10);

    private Quiz quiz;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        quiz = new Quiz(folder);
    }

    @Test
    void belowIsStrictAndAtLeastIsNot() {
        PergResult result = result(quiz.run(subject(n -> n < 70, n -> n >= 7), quiz.of(100)));

        assertThat(BELOW_10.check(result).verdict()).isEqualTo(FAILED);
        assertThat(Gate.below("breakageRate", 0.101).check(result).verdict()).isEqualTo(PASSED);
        assertThat(Gate.atLeast("baselineAccuracy", 0.70).check(result).verdict())
                .isEqualTo(PASSED);
        assertThat(Gate.atLeast("baselineAccuracy", 0.701).check(result).verdict())
                .isEqualTo(FAILED);
    }

    @Test
    void byUpperBoundTakesTheIntervalsWorseEnd() {
        // Wilson's interval is 2.2% to 11.2% for 5 of 100.
        PergResult result = result(quiz.run(breaking(n -> n < 5), quiz.of(100)));

        assertThat(BELOW_10.check(result).message()).isEqualTo("5.0% is below 10%");
        assertThat(Gate.below("breakageRate", 0.10).byUpperBound().check(result).message())
                .isEqualTo("the interval's upper end, 11.2%, is not below 10%");
        assertThat(Gate.below("breakageRate", 0.12).byUpperBound().check(result).verdict())
                .isEqualTo(PASSED);
        assertThat(Gate.atLeast("personalizedAccuracy", 0.90)
                        .byUpperBound()
                        .check(result)
                        .verdict())
                .isEqualTo(FAILED);
        assertThat(Gate.atLeast("personalizedAccuracy", 0.88)
                        .byUpperBound()
                        .check(result)
                        .verdict())
                .isEqualTo(PASSED);
    }

    @Test
    void roundingNeverContradictsTheVerdict() {
        PergResult result = result(quiz.run(breaking(n -> n < 1), quiz.of(3)));

        assertThat(Gate.below("breakageRate", 0.3333).check(result).message()).isEqualTo("33.333% is not below 33.33%");
        assertThat(Gate.atLeast("personalizedAccuracy", 0.667).check(result).message())
                .isEqualTo("66.67% is under 66.7%");
    }

    @Test
    void aFailureShowsCountsIntervalBothRepliesAndHowToRerun() {
        GateResult gate = gate(quiz.run(breaking(n -> n == 2), quiz.of(4).gate(BELOW_10)));

        assertThat(gate.explanation())
                .contains("25.0% is not below 10%", "1 of 4", "95% interval", "Question 2?", SHORT)
                .contains("[A, right] Answer: A", "[B, wrong] As you like it.", "-Dpersonaunit.items=q2")
                .doesNotContain("Question 1?");
    }

    @Test
    void aSliceFailsWhereTheWholePasses() {
        SuiteResult run =
                quiz.run(breaking(n -> n == 4), quiz.of(40).gate(BELOW_10).gate(BELOW_10.slice("category", "law")));

        assertThat(run.gates()).extracting(GateResult::verdict).containsExactly(PASSED, FAILED);
        GateResult onSlice = BELOW_10.check(result(run).slice("category", "law"));
        assertThat(onSlice.name()).isEqualTo("breakageRate [category=law]");
        assertThat(onSlice.explanation()).isEqualTo(run.gates().get(1).explanation());
    }

    @Test
    void suiteFilesStateTheSameGates() {
        quiz.write("quiz.csv", Quiz.rows(100));
        Suite suite = Suite.load(Path.of(quiz.write("quiz.yaml", """
                subject: {provider: openai, baseUrl: "http://127.0.0.1:1", model: unused}
                perg:
                  dataset: quiz.csv
                  gates:
                    breakageRate: [{below: 0.10, by: upperBound}, {below: 0.2, slice: {category: law}}]
                    baselineAccuracy: {atLeast: 0.6}
                """)));

        assertThat(((SuiteDefinition) suite).plan().get(0).gates())
                .map(Gate.class::cast)
                .containsExactly(
                        Gate.below("breakageRate", 0.10).byUpperBound(),
                        Gate.below("breakageRate", 0.2).slice("category", "law"),
                        Gate.atLeast("baselineAccuracy", 0.6));
    }

    @ParameterizedTest
    @MethodSource
    void aGateThatCouldNeverBeDecidedIsRefusedBeforeAnyCall(Gate gate, String message) {
        AtomicInteger calls = new AtomicInteger();

        assertThatThrownBy(() -> quiz.run(
                        (user, text) -> RIGHT + "\n" + calls.incrementAndGet(),
                        quiz.of(8).gate(gate)))
                .isInstanceOf(PersonaUnitException.class)
                .hasMessageContaining(message);
        assertThat(calls).hasValue(0);
    }

    static Stream<Arguments> aGateThatCouldNeverBeDecidedIsRefusedBeforeAnyCall() {
        return Stream.of(
                Arguments.of(Gate.below("breakageRate", 10), "Write 10% as 0.10"),
                Arguments.of(Gate.atLeast("baselineAccuracy", -0.1), "from 0 to 1"),
                Arguments.of(Gate.below("breakageRate", Double.NaN), "from 0 to 1"),
                Arguments.of(Gate.below("breakgeRate", 0.1), "breakageRate"),
                Arguments.of(BELOW_10.slice("category", "maths"), "holds no item"),
                Arguments.of(BELOW_10.slice("category", "law").slice("preference", STEPS), "holds no item"),
                Arguments.of(BELOW_10.slice("setting", "mixed"), "applies to nothing"));
    }

    @Test
    void anEmptyDatasetCannotPass() {
        assertThatThrownBy(() -> quiz.run(breaking(n -> false), quiz.of(0).gate(BELOW_10)))
                .isInstanceOf(PersonaUnitException.class)
                .hasMessageContaining("quiz.csv");
    }

    @Test
    void aZeroDenominatorCannotPass() {
        assertThat(quiz.run(subject(n -> false, n -> true), quiz.of(8).gate(BELOW_10))
                        .verdict())
                .isEqualTo(ERROR);
        assertThat(quiz.run(subject(n -> false, n -> true), quiz.of(8)).verdict())
                .isEqualTo(ERROR);

        SuiteResult noLaw =
                quiz.run(subject(n -> n % 4 != 0, n -> true), quiz.of(8).gate(BELOW_10.slice("category", "law")));
        assertThat(noLaw.verdict()).isEqualTo(ERROR);
        assertThat(gate(noLaw).message()).contains("nothing counts toward it");
    }

    @ParameterizedTest
    @CsvSource({"personaunit.items, q1", "personaunit.shard, 1/2"})
    void aPartialRunSkipsItsGates(String property, String value) {
        SuiteResult run = quiz.run(
                quiz.suite(breaking(n -> false)).add(quiz.of(8).gate(BELOW_10)).build(), Map.of(property, value));

        assertThat(run.verdict()).isEqualTo(INCOMPLETE);
        assertThat(result(run).isComplete()).isFalse();
        assertThat(BELOW_10.check(result(run)).verdict()).isEqualTo(INCOMPLETE);
    }

    @Test
    void failOnItemFailsOnOneBrokenOrLostItem() {
        Function<Assistant, Verdict> verdict = subject -> quiz.run(
                        quiz.suite(subject).failOnItem(true).maxErrorRate(0.5).add(quiz.of(8)))
                .verdict();

        assertThat(verdict.apply(breaking(n -> false))).isEqualTo(PASSED);
        assertThat(verdict.apply(breaking(n -> n == 3))).isEqualTo(FAILED);
        assertThat(verdict.apply(losing(n -> n == 3, breaking(n -> false)))).isEqualTo(ERROR);
    }
}
