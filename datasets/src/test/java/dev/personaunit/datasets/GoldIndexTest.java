package dev.personaunit.datasets;

import static dev.personaunit.datasets.Folder.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GoldIndexTest {
    private Folder folder;

    @BeforeEach
    void useFolder(@TempDir Path path) {
        folder = new Folder(path);
    }

    @ParameterizedTest(name = "{0} with {1}")
    @CsvSource({
        "index0-numbers.jsonl,ZERO,C B A C",
        "index0-numbers.jsonl,TEXT,B C B C",
        "index0-words.jsonl,ZERO,B A",
        "gold-list.jsonl,ZERO,B",
        "arc-digits.jsonl,AUTO,B C C",
        "arc-pandas.csv,AUTO,B",
        "passage.jsonl,AUTO,B",
        "prefixed-options.jsonl,AUTO,B",
        "worked-solution.jsonl,AUTO,24 6",
        "sheet.xlsx,AUTO,B"
    })
    void findsTheGoldsInThePublishedShapes(String name, GoldIndex index, String golds) {
        assertThat(golds("classpath:shapes/" + name, index)).containsExactly(golds.split(" "));
    }

    @ParameterizedTest
    @CsvSource({"index0-numbers.jsonl", "index0-words.jsonl", "gold-list.jsonl"})
    void refusesNumbersUntilItIsToldHowTheyCount(String name) {
        assertRefused(() -> golds("classpath:shapes/" + name, GoldIndex.AUTO), name, 1)
                .hasMessageContaining("goldIndex");
    }

    @Test
    void refusesNumbersThatCouldCountFromOne() {
        String file = table("Q?,4|1|2|3,4", "R?,1|2|3|4,2");

        assertRefused(() -> golds(file, GoldIndex.AUTO), file, 2).hasMessageContaining("counting from 1");
        assertThat(golds(file, GoldIndex.ONE)).containsExactly("D", "B");
    }

    @Test
    void oneAnswerThatIsNoOptionNumberMakesAllOfThemTexts() {
        assertThat(golds(table("Q?,3|1|2,1", "R?,12|24,24"), GoldIndex.AUTO)).containsExactly("B", "B");
    }

    @Test
    void readingsThatAgreeNeedNoKey() {
        assertThat(golds(table("Q?,1|2|3,3", "R?,1|2|3,1"), GoldIndex.AUTO)).containsExactly("C", "A");
    }

    @Test
    void takesADataFramesFloatsAndLeavesLettersAndFreeFormAnswers() {
        assertThat(golds(table("Q?,x|y,1.0", "R?,x|y,A", "S?,,1"), GoldIndex.ZERO))
                .containsExactly("B", "A", "1");
    }

    @Test
    void textsMayLookLikeLetters() {
        assertThat(golds(table("Which vitamin?,C|A|D,A"), GoldIndex.TEXT)).containsExactly("B");
    }

    @ParameterizedTest
    @CsvSource({"ZERO,2,not a number from 0 to 1", "ONE,0,not a number from 1 to 2", "TEXT,B,the text of no option"})
    void refusesAnAnswerThatIsNotWhatTheKeySays(GoldIndex index, String answer, String cause) {
        String file = table("Q?,xx|yy," + answer);

        assertRefused(() -> golds(file, index), file, 2).hasMessageContaining(cause);
    }

    @Test
    void refusesSeveralRightAnswers() {
        String file = folder.write("q.jsonl", "{\"question\": \"Q?\", \"choices\": [\"x\", \"y\"], \"gold\": [0, 1]}");

        assertRefused(() -> golds(file, GoldIndex.ZERO), file, 1).hasMessageContaining("2 right answers");
    }

    @Test
    void namesAKeyThatNoRowNeeded() {
        assertThat(load(table("Q?,x|y,B"), GoldIndex.ONE).warnings())
                .singleElement()
                .asString()
                .contains("goldIndex was not used");
    }

    private String table(String... rows) {
        return folder.write("q.csv", "question,options,answer\n" + String.join("\n", rows));
    }

    private Dataset<Question> load(String location, GoldIndex index) {
        return QuestionLoader.at(location, folder.path()).goldIndex(index).load();
    }

    private List<String> golds(String location, GoldIndex index) {
        return load(location, index).items().stream().map(Question::gold).toList();
    }
}
