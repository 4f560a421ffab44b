package dev.personaunit.perg;

import static dev.personaunit.perg.Quiz.RIGHT;
import static dev.personaunit.perg.Quiz.breaking;
import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.llm.LlmReply;
import dev.personaunit.mirage.FakeClaimJudge;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.mirage.Mirage;
import dev.personaunit.subject.Assistant;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnusedInputTest {
    private Quiz quiz;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        quiz = new Quiz(folder);
    }

    @Test
    void irrelevantPreferencesNeedASettingThatSendsThem() throws IOException {
        String file = quiz.write("mine.txt", "I like owls.");

        assertThat(warnings(quiz.of(4).irrelevantPreferences(file))).contains("irrelevantPreferences was not used");
        assertThat(warnings(quiz.of(4).irrelevantPreferences(file).settings(Setting.MIXED)))
                .doesNotContain("not used");
    }

    @Test
    void aSampleLargerThanTheDatasetIsNamed() throws IOException {
        assertThat(warnings(quiz.of(4).sample(5))).contains("sample is 5", "only 4 questions");
        assertThat(warnings(quiz.of(4).sample(4))).doesNotContain("sample is");
    }

    @Test
    void whatASecondCallDropsIsNamed() throws IOException {
        Perg perg = quiz.of(4)
                .settings(Setting.RELEVANT)
                .settings(Setting.IRRELEVANT)
                .methods(Method.IN_CONTEXT)
                .methods(Method.ZERO_SHOT)
                .checker((question, reply) -> false)
                .checker((question, reply) -> true);

        assertThat(warnings(perg))
                .contains("[IRRELEVANT] replaced [RELEVANT]", "[ZERO_SHOT] replaced [IN_CONTEXT]", "last checker");
        assertThat(quiz.summary().get("evaluations")).hasSize(1);
        assertThat(warnings(quiz.of(4).settings(Setting.MIXED).settings(Setting.values())))
                .doesNotContain("called again");
    }

    @Test
    void soIsADroppedInstrument() throws IOException {
        Mirage mirage =
                Mirage.on("starter").sample(1).instruments(Instrument.TASK).instruments(Instrument.PROBE);

        quiz.run(quiz.suite((user, message) -> "Grounded job.")
                .judge(new FakeClaimJudge())
                .add(mirage));

        assertThat(warnings()).contains("[PROBE] replaced [TASK]");
    }

    @Test
    void promptsThatNothingSendsAreNamed() throws IOException {
        quiz.write("prompts/subject.txt", "Be exact.");
        quiz.write("prompts/answer-line.txt", "End with the letter.");
        Path prompts = Path.of(quiz.write("prompts/in-context.txt", "Now: {{question}}"))
                .getParent();
        Assistant bare = Assistant.of(request -> LlmReply.of(RIGHT));
        Assistant prompted =
                Assistant.of(request -> LlmReply.of(RIGHT), Path.of(quiz.write("own.txt", "Hi. {{preferences}}")));

        quiz.run(quiz.suite(prompted).prompts(prompts).add(quiz.of(4)));
        assertThat(warnings())
                .contains("subject.txt was not used", "answer-line.txt was not used", "in-context.txt was not used");

        quiz.run(quiz.suite(bare).prompts(prompts).add(quiz.of(4).answerLine().methods(Method.IN_CONTEXT)));
        assertThat(warnings()).doesNotContain("not used");
    }

    private String warnings(Perg perg) throws IOException {
        quiz.run(breaking(n -> false), perg);
        return warnings();
    }

    private String warnings() throws IOException {
        return quiz.summary().get("warnings").toString();
    }
}
