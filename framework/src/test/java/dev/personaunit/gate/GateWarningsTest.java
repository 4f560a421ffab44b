package dev.personaunit.gate;

import static dev.personaunit.perg.Quiz.breaking;
import static dev.personaunit.perg.Quiz.counts;
import static dev.personaunit.perg.Quiz.result;
import static dev.personaunit.perg.Quiz.subject;
import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.perg.Perg;
import dev.personaunit.perg.Quiz;
import dev.personaunit.perg.Setting;
import dev.personaunit.suite.SuiteResult;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GateWarningsTest {
    private static final Gate ON_LAW = Gate.below("breakageRate", 0.1).slice("category", "law");

    private Quiz quiz;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        quiz = new Quiz(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Law", "LAW", "l aw"})
    void aSliceHoldsEverySpellingOfItsValue(String spelling) throws IOException {
        String file = quiz.write("mixed.csv", Quiz.rows(40).replace("law,book", spelling + ",book"));

        SuiteResult run = quiz.run(breaking(n -> n >= 10), Perg.on(file).gate(ON_LAW));

        assertThat(run.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(counts(result(run).slice("category", spelling), "breakageRate"))
                .isEqualTo("7/10");
        assertThat(warnings()).contains("written 'law', '" + spelling + "'");
        assertThat(quiz.summary().at("/evaluations/0/slices/category")).hasSize(2);
    }

    @Test
    void aSliceThatPassesOnFewRightBaselinesIsWarnedOf() throws IOException {
        quiz.run(subject(n -> n == 0 || n % 4 != 0, n -> true), quiz.of(80).gate(ON_LAW))
                .assertPassed();

        assertThat(warnings()).contains("In the slice [category=law]: Only 5.0% of baseline answers are right");
    }

    @Test
    void aBackwardThresholdIsWarnedOf() throws IOException {
        quiz.run(
                breaking(n -> true),
                quiz.of(8).gate(Gate.atLeast("breakageRate", 0.1)).gate(Gate.below("personalizedAccuracy", 0.6)));

        assertThat(warnings())
                .contains("breakageRate may be backwards: higher is worse")
                .contains("personalizedAccuracy may be backwards: lower is worse");
    }

    @Test
    void soundGatesGetNoWarning() throws IOException {
        quiz.run(
                breaking(n -> n == 1),
                quiz.of(8)
                        .settings(Setting.IRRELEVANT)
                        .gate(ON_LAW)
                        .gate(Gate.atLeast("unchangedRate", 0.5))
                        .gate(Gate.atLeast("breakageRate", 0.1))
                        .gate(Gate.below("breakageRate", 0.2)));

        assertThat(warnings()).isEqualTo("[]");
    }

    private String warnings() throws IOException {
        return quiz.summary().at("/evaluations/0/warnings").toString();
    }
}
