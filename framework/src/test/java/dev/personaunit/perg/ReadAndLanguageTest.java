package dev.personaunit.perg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.datasets.Question;
import dev.personaunit.internal.Json;
import dev.personaunit.perg.internal.DefaultPergOutcome;
import dev.personaunit.suite.SuiteResult;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadAndLanguageTest {
    private Quiz quiz;

    @BeforeEach
    void makeQuiz(@TempDir Path folder) {
        quiz = new Quiz(folder);
    }

    @Test
    void aRowsLanguageWinsOverTheKeyAndSurvivesAShard() {
        String file = quiz.write("q.csv", """
                question,answer,language
                One?,1,pt_BR
                Two?,1,English
                Three?,1,
                Four?,1,python
                """);
        SuiteResult run = quiz.run((user, message) -> "1", Perg.on(file).language("de-CH"));
        assertThat(Quiz.result(run).outcomes())
                .map(outcome -> Json.MAPPER.convertValue(Json.MAPPER.valueToTree(outcome), DefaultPergOutcome.class))
                .map(DefaultPergOutcome::question)
                .map(question -> question.language().map(Locale::toLanguageTag).orElse(""))
                .containsExactly("pt-BR", "en", "de-CH", "de-CH");
    }

    @Test
    void baselinesAreNotSharedBetweenLanguages() {
        String file = quiz.write("q.csv", "id,question,answer,language\na,One?,1,de\nb,One?,1,en\n");
        AnswerChecker german = (Question question, String reply) ->
                question.language().orElseThrow().equals(Locale.GERMAN);
        SuiteResult run = quiz.run((user, message) -> "1", Perg.on(file).checker(german));
        assertThat(Quiz.counts(Quiz.result(run), "baselineAccuracy")).isEqualTo("1/2");
    }

    @Test
    void refusesALanguageThatIsNone() {
        assertThatThrownBy(() -> quiz.of(1).language("Germn")).hasMessageContaining("Unknown language 'Germn'");
    }

    @Test
    void readingByJudgeNeedsAJudgeAndNoChecker() {
        assertThatThrownBy(() -> quiz.run(Quiz.breaking(n -> false), quiz.of(1).read(ReadBy.JUDGE)))
                .hasMessageContaining("read: judge needs a judge");
        Perg both = quiz.of(1).read(ReadBy.JUDGE).checker((question, reply) -> true);
        assertThatThrownBy(() -> quiz.run(quiz.suite(Quiz.breaking(n -> false))
                        .judge(Quiz.rating(n -> 5))
                        .add(both)))
                .hasMessageContaining("Remove one");
    }
}
