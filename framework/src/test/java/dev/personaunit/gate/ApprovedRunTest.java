package dev.personaunit.gate;

import static dev.personaunit.gate.Verdict.ERROR;
import static dev.personaunit.gate.Verdict.FAILED;
import static dev.personaunit.gate.Verdict.INCOMPLETE;
import static dev.personaunit.gate.Verdict.PASSED;
import static dev.personaunit.perg.Quiz.breaking;
import static dev.personaunit.perg.Quiz.gate;
import static dev.personaunit.perg.Quiz.losing;
import static dev.personaunit.perg.Quiz.rating;
import static dev.personaunit.perg.Quiz.subject;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.perg.Quiz;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.SuiteBuilder;
import dev.personaunit.suite.SuiteResult;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApprovedRunTest {
    private static final Assistant SUBJECT = subject(n -> n != 11, n -> n != 0);

    private Quiz quiz;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        quiz = new Quiz(folder);
    }

    @Test
    void holdsCountsAndNoRepliesAndIsTheSameEveryTime() throws IOException {
        quiz.run(regression(SUBJECT).judge(rating(n -> 5).withFingerprint("judge-1")));
        String first = Files.readString(quiz.approve());
        quiz.run(regression(SUBJECT)
                .judge(rating(n -> 5).withFingerprint("judge-1"))
                .concurrency(1));

        assertThat(quiz.approve()).hasContent(first);
        assertThat(first)
                .contains("\"formatVersion\" : 1", "quiz.csv", "judge-1", "\"breakageRate\" : \"1/19\"")
                .doesNotContain("Answer", "Question");
        assertThat(first.lines().filter(line -> line.strip().startsWith("\"q"))).hasSize(20);
    }

    @Test
    void aRunThatCrossedAGateCanBeApproved() {
        assertThat(quiz.run(SUBJECT, quiz.of(20).gate(Gate.below("breakageRate", 0.01)))
                        .verdict())
                .isEqualTo(FAILED);
        quiz.approve();

        assertThat(quiz.run(regression(SUBJECT)).verdict()).isEqualTo(PASSED);
    }

    @Test
    void aPartialEarlyStoppedOrErrorRiddenRunCannot() throws IOException {
        quiz.run(regression(SUBJECT));
        Path file = quiz.approve();
        String approved = Files.readString(file);
        Map<String, Runnable> runs = Map.of(
                "selected", () -> quiz.run(regression(SUBJECT).build(), Map.of("personaunit.items", "q1")),
                "shard", () -> quiz.run(regression(SUBJECT).build(), Map.of("personaunit.shard", "1/2")),
                "budget", () -> quiz.run(regression(SUBJECT).maxCalls(5)),
                "maxErrorRate", () -> quiz.run(regression(losing(n -> n == 3, SUBJECT))),
                "stopped early",
                        () -> quiz.run(quiz.suite(SUBJECT)
                                .earlyStop(true)
                                .add(quiz.of(200).gate(Gate.below("breakageRate", 0.5)))));

        runs.forEach((reason, run) -> {
            run.run();
            assertThatThrownBy(quiz::approve).hasMessageContainingAll("cannot be approved", reason);
            assertThat(file).hasContent(approved);
        });
    }

    @Test
    void aRunThatApprovesItselfDoesNotPassItsRegressionGate() {
        SuiteResult approving = quiz.run(regression(SUBJECT).build(), Map.of("personaunit.approve", "true"));

        assertThat(gate(approving).verdict()).isEqualTo(INCOMPLETE);
        assertThat(quiz.run(regression(SUBJECT)).verdict()).isEqualTo(PASSED);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void aDamagedFileIsRefusedByNameAndLeftUntouched(String damage, UnaryOperator<String> edit, String message)
            throws IOException {
        String text = edit.apply(version1());
        Path file = Path.of(quiz.write("approved/quiz.json", text));

        GateResult gate = gate(quiz.run(regression(SUBJECT)));

        assertThat(gate.verdict()).isEqualTo(ERROR);
        assertThat(gate.message()).contains(file.toString(), message);
        assertThatThrownBy(quiz::approve).hasMessageContainingAll(file.toString(), message);
        assertThat(Files.readString(file)).isEqualTo(text);
    }

    static Stream<Arguments> aDamagedFileIsRefusedByNameAndLeftUntouched() {
        return Stream.of(
                damage("truncated", text -> text.substring(0, text.length() / 2), "cut short"),
                damage("empty", text -> "", "empty"),
                damage("conflicted", text -> text.replace("\n  \"suite\"", "\n<<<<<<< HEAD\n  \"suite\""), "conflict"),
                damage("newer", text -> text.replace("\"formatVersion\" : 1", "\"formatVersion\" : 2"), "version 2"),
                damage("without evaluations", text -> "{\"formatVersion\": 1}", "damaged"),
                damage("a bad count", text -> text.replaceFirst(" 1/1 ", " 1/x "), "damaged"),
                damage("a repeated item", text -> text.replace("\"q2\"", "\"q1\""), "damaged"),
                damage("a lost line", text -> text.replaceFirst(".*\"q0\".*\n", ""), "damaged"),
                damage(
                        "metrics reordered by a formatter",
                        text -> text.replaceFirst("(.*\"breakageRate\".*\n)(.*\n)(.*\n)", "$3$2$1"),
                        "damaged"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void aVersion1FileStillDecidesWhateverItsLineEnds(String lineEnd) throws IOException {
        quiz.write("approved/quiz.json", version1().replace("\n", lineEnd));

        assertThat(gate(quiz.run(regression(SUBJECT)).assertPassed()).message())
                .contains("breakageRate 5.3% to 5.3%", "baselineAccuracy 95.0% to 95.0%")
                .doesNotContain("Not compared");
        assertThat(quiz.run(regression(breaking(n -> true))).verdict()).isEqualTo(FAILED);
    }

    private SuiteBuilder regression(Assistant subject) {
        return quiz.suite(subject).add(quiz.of(20).gate(Gate.noRegression()));
    }

    /** Users have committed files like this one, so it must never be regenerated. */
    private static String version1() throws IOException {
        try (InputStream in = ApprovedRunTest.class.getResourceAsStream("approved-version-1.json")) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        }
    }

    private static Arguments damage(String name, UnaryOperator<String> edit, String message) {
        return Arguments.of(name, edit, message);
    }
}
