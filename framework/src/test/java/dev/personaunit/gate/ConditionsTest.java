package dev.personaunit.gate;

import static dev.personaunit.gate.Verdict.ERROR;
import static dev.personaunit.gate.Verdict.PASSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.datasets.Question;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.ScriptedLlm;
import dev.personaunit.perg.AnswerChecker;
import dev.personaunit.perg.Perg;
import dev.personaunit.perg.Quiz;
import dev.personaunit.perg.ReadBy;
import dev.personaunit.suite.SuiteBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A run that was marked in another way is not compared with the approved one. */
class ConditionsTest {
    private static final String VERDICT = "{\"reason\": \"Fine.\", \"rating\": 5, \"choice\": \"A\"}";

    private Quiz quiz;

    static final class Strict implements AnswerChecker {
        @Override
        public boolean isCorrect(Question question, String reply) {
            return reply.endsWith(question.gold());
        }
    }

    static final class Lenient implements AnswerChecker {
        @Override
        public boolean isCorrect(Question question, String reply) {
            return true;
        }
    }

    static final class Generous implements Llm {
        @Override
        public LlmReply reply(LlmRequest request) {
            return LlmReply.of(VERDICT);
        }
    }

    @BeforeEach
    void setUp(@TempDir Path folder) {
        quiz = new Quiz(folder);
    }

    @Test
    void aSofterCheckerCannotHideAWorseSubject() throws IOException {
        approve(suite(perg().checker(new Strict())));

        assertComparedInSilence(suite(perg().checker(new Strict())));
        assertRefused(
                quiz.suite(Quiz.breaking(n -> true)).add(perg().checker(new Lenient())),
                "checker class, checker source");
        assertRefused(suite(perg()), "checker class, checker source");
    }

    @Test
    void aFingerprintAloneDecides() throws IOException {
        AnswerChecker lambda = (question, reply) -> reply.endsWith("A");
        approve(suite(perg().checker(lambda.withFingerprint("v1"))));

        assertComparedInSilence(suite(perg().checker(new Strict().withFingerprint("v1"))));
        assertRefused(suite(perg().checker(lambda.withFingerprint("v2"))), "checker");
    }

    @Test
    void twoJudgesWithoutFingerprintsDiffer() {
        approve(suite(perg()).judge(Quiz.rating(n -> 5)));

        assertRefused(suite(perg()).judge(new Generous()), "judge class");
    }

    @Test
    void soDoTwoScripts() throws IOException {
        approve(suite(perg()).judge(script(VERDICT.replace('5', '4'))));

        assertComparedInSilence(suite(perg()).judge(script(VERDICT.replace('5', '4'))));
        assertRefused(suite(perg()).judge(script(VERDICT)), "judge script");
    }

    @Test
    void whatCannotBeSeenIsAWarning() throws IOException {
        approve(suite(perg()).judge(Quiz.rating(n -> 4)));

        assertThat(quiz.run(suite(perg()).judge(Quiz.rating(n -> 5))).verdict()).isEqualTo(PASSED);
        assertThat(warnings()).contains("cannot see a change in these: judge source, judge state", "withFingerprint");
    }

    @Test
    void eachWayOfReadingIsACondition() {
        approve(suite(perg()).judge(new Generous()));

        assertRefused(suite(perg().answerLine()).judge(new Generous()), "answerLine");
        assertRefused(suite(perg().read(ReadBy.JUDGE)).judge(new Generous()), "read");
        assertRefused(suite(perg().language("de")).judge(new Generous()), "language");
    }

    @Test
    void soIsAReplacedAnswerLine() {
        approve(suite(perg().answerLine()));
        Path prompts =
                Path.of(quiz.write("prompts/answer-line.txt", "It is A.")).getParent();

        assertRefused(suite(perg().answerLine()).prompts(prompts), "answer-line.txt");
    }

    @Test
    void anApprovedRunWithoutConditionsStillComparesAndSaysSo() throws IOException {
        Path file = approve(suite(perg().checker(new Strict())));
        Files.writeString(file, Files.readString(file).replaceFirst("\"conditions\" : \\{[^}]*},", ""));

        assertThat(quiz.run(suite(perg().checker(new Strict()))).verdict()).isEqualTo(PASSED);
        assertThat(warnings()).contains("cannot tell whether the approved run had the same conditions (checker class");
    }

    private static Llm script(String verdict) {
        return ScriptedLlm.builder().otherwise(verdict).build();
    }

    private Perg perg() {
        return quiz.of(20).gate(Gate.noRegression());
    }

    private SuiteBuilder suite(Perg perg) {
        return quiz.suite(Quiz.breaking(n -> n < 2)).add(perg);
    }

    private Path approve(SuiteBuilder suite) {
        quiz.run(suite);
        return quiz.approve();
    }

    private void assertRefused(SuiteBuilder suite, String conditions) {
        GateResult gate = Quiz.gate(quiz.run(suite));
        assertThat(gate.verdict()).isEqualTo(ERROR);
        assertThat(gate.message()).contains("other conditions (" + conditions + ")");
    }

    private void assertComparedInSilence(SuiteBuilder suite) throws IOException {
        assertThat(quiz.run(suite).verdict()).isEqualTo(PASSED);
        assertThat(warnings()).doesNotContain("cannot");
    }

    private String warnings() throws IOException {
        return quiz.summary().at("/evaluations/0/warnings").toString();
    }
}
