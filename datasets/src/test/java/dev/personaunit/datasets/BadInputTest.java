package dev.personaunit.datasets;

import static dev.personaunit.datasets.Folder.assertRefused;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class BadInputTest {
    private Folder folder;

    @BeforeEach
    void useFolder(@TempDir Path path) {
        folder = new Folder(path);
    }

    private static final String HEADER = "question,options,gold_option\n";
    private static final String ROW = "{\"question\": \"Q?\", \"answer\": \"yes\"}\n";

    static Stream<Arguments> badQuestions() {
        return Stream.of(
                arguments("gold.csv", HEADER + "\"Two\nlines?\",x|y,A\n\nQ?,x|y,E\n", 5, "Write a letter from A to B"),
                arguments("index.csv", HEADER + "Q?,x|y,1\n", 2, "from 0 or from 1"),
                arguments("no-gold.csv", "question,options,key\nQ?,x|y,A\n", 2, "no gold answer"),
                arguments("empty-gold.csv", HEADER + "Q?,['x' 'y' ''],C\n", 2, "an empty option"),
                arguments("twin.csv", HEADER + "Q?,xx|yy|xx,xx\n", 2, "both option A and option C"),
                arguments("mismatch.csv", HEADER + "Q?,xx|yy,A) yy\n", 2, "none of the 2 options"),
                arguments("few.csv", HEADER + "Q?,['x'],A\n", 2, "too few options"),
                arguments("many.csv", HEADER + "Q?," + "x|".repeat(27) + ",A\n", 2, "27 options"),
                arguments("bar.csv", HEADER + "Q?,x||y|z,C\n", 2, "a bar with no entry"),
                arguments("list.csv", HEADER + "Q?,\"['x', 'y' 'z']\",A\n", 2, "a comma is missing"),
                arguments("gap.csv", "question,A,B,D,answer\nQ?,x,y,z,A\n", 2, "the column before \"D\""),
                arguments("blank.csv", HEADER + ",x|y,A\n", 2, "the question is empty"),
                arguments("either.csv", "question,options,answer\nQ?,B|A,A\n", 2, "Write (A) or (B)"),
                arguments("small.csv", HEADER + "Q?,2c|c|3c,c\n", 2, "Write (C) or (B)"),
                arguments("mixed.csv", HEADER + "Q?,B|A,A\nR?,cat|dog,dog\n", 2, "Write (A) or (B)"),
                arguments("optoins.csv", "question,optoins,answer\nQ?,x;y,B\n", 2, "\"optoins\" looks like options"),
                arguments("picks.csv", "question,picks,answer\nQ?,['xx' 'yy'],yy\n", 2, "\"picks\" looks like options"),
                arguments("opt.csv", "question,opt1,opt2,answer\nQ?,xx,yy,yy\n", 2, "\"opt1\" on look like options"),
                arguments("lost.csv", HEADER + "Q?,,B\n", 2, "has no options"),
                arguments("lost-too.csv", "question,options,answer\nQ?,,B\n", 2, "the options are empty"),
                arguments("pref.csv", "question,answer,prefrence\nQ?,yes,Be brief.\n", 2, "looks like preference"),
                arguments("twice.csv", "question,answer,Answer\nQ?,yes,no\n", 2, "two columns are named"),
                arguments("id.csv", "id,question,answer\n1,Q?,yes\n1,R?,no\n", 3, "id \"1\" is repeated from line 2"),
                arguments("row.csv", "question,answer\nQ?,yes\nQ?,yes\n", 3, "row is repeated from line 2"),
                arguments("comma.csv", "id,question,answer\n\"a,b\",Q?,yes\n", 2, "comma or a control character"),
                arguments("cells.csv", "question,answer\nQ?,1,000\n", 2, "3 cells, but there are 2"),
                arguments("quote.csv", "question,answer\nQ?,yes\n\"R?,no\nS?,no\n", 3, "does not close"),
                arguments("sorted.csv", "Apple?,yes\nquestion,answer\nZebra?,no\n", 1, "above the header"),
                arguments("header.csv", "Frage,Antwort\nQ?,ja\n", 1, "no header was found"),
                arguments("mmlu.csv", "Q?,w,x,y,z,A\nR?,w,x,y,B\n", 2, "read as MMLU"),
                arguments("torn.jsonl", ROW + "{\"question\": \"R?\",\n" + ROW, 2, "not valid JSON"),
                arguments("pasted.jsonl", "```json\n" + ROW + "```\n", 1, "Markdown code fence"),
                arguments("cut.json", "[\n" + ROW, 2, "not valid JSON"),
                arguments("conflict.jsonl", ROW + "<<<<<<< HEAD\n", 2, "not valid JSON"),
                arguments("key.jsonl", "{\"question\": \"Q?\", \"answer\": 1, \"answer\": 2}", 1, "Duplicate"),
                arguments("scalar.jsonl", ROW + "42\n", 2, "not a JSON object"),
                arguments("type.jsonl", "{\"question\": \"Q?\", \"answer\": {\"a\": 1}}", 1, "where text belongs"),
                arguments(
                        "order.jsonl",
                        "{\"question\": \"Q?\", \"answer\": \"A\", \"options\": {\"A\": 1, \"C\": 2}}",
                        1,
                        "Label them A, B, C"),
                arguments("mc1.json", "[{\"question\": \"Q?\", \"mc1_targets\": {\"x\": 1, \"y\": 1}}]", 1, "marks 2"),
                arguments("deep.jsonl", ROW + "{\"note\": " + "[".repeat(100_000), 2, "limit of 50 levels"),
                arguments("long.jsonl", ROW + "{\"note\": \"" + "x".repeat(1_100_000), 2, "limit of 1,000,000"),
                arguments("long.csv", "question,answer\n" + "x".repeat(1_100_000), 2, "limit of 1,000,000"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("badQuestions")
    void namesTheFileTheLineAndTheCause(String name, String content, int line, String cause) {
        assertRefused(() -> folder.questions(name, content), name, line).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({"q.csv,''", "q.csv,'question,answer'", "q.json,[]", "q.jsonl,' '"})
    void refusesAnEmptyDataset(String name, String content) {
        assertThatThrownBy(() -> folder.questions(name, content)).hasMessageContaining(name + " holds no questions");
    }

    @ParameterizedTest
    @CsvSource({
        "gone.csv,gone.csv does not exist",
        ".,is not a file",
        "classpath:gone.csv,is not on the class path",
        "sheet.xls,Save it as CSV",
        "gone.xlsx,gone.xlsx does not exist",
        "'',location is empty"
    })
    void refusesALocationThatHoldsNoDataset(String location, String message) {
        assertThatThrownBy(() -> Datasets.questions(location, folder.path()))
                .isInstanceOf(DatasetException.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesAHugeFileWithoutReadingIt() throws IOException {
        try (RandomAccessFile file =
                new RandomAccessFile(folder.path().resolve("huge.csv").toFile(), "rw")) {
            file.setLength((256L << 20) + 1);
        }
        assertThatThrownBy(() -> Datasets.questions("huge.csv", folder.path())).hasMessageContaining("limit of 256 MB");
    }

    @Test
    void keepsTerminalCodesOutOfMessages() {
        assertRefused(() -> folder.questions("q.csv", HEADER + "Q?,x|y,z\u001B[1m\n"), "q.csv", 2)
                .hasMessageNotContaining("\u001B");
    }
}
