package dev.personaunit.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.apache.commons.csv.CSVFormat;

class ParserPropertiesTest {
    private Folder folder;

    @BeforeProperty
    void createFolder() throws IOException {
        folder = new Folder(Files.createTempDirectory("personaunit"));
    }

    @AfterProperty
    void deleteFolder() throws IOException {
        Files.deleteIfExists(folder.path().resolve("data"));
        Files.delete(folder.path());
    }

    @Provide
    Arbitrary<List<String>> entries() {
        return Arbitraries.strings()
                .withChars("abfnux01 ,;|[]{}'\"\\/\n\t\u0001é’中")
                .ofMaxLength(12)
                .list()
                .ofMinSize(2)
                .ofMaxSize(6);
    }

    @Provide
    Arbitrary<String> separators() {
        return Arbitraries.of(",", ", ", " ", "\n ");
    }

    @Provide
    Arbitrary<Character> delimiters() {
        return Arbitraries.of(',', ';', '\t');
    }

    @Provide
    Arbitrary<String> debris() {
        Arbitrary<String> start = Arbitraries.of(
                "",
                "question,options,answer\n",
                "question,options,answer\nQ,[",
                "{\"question\":",
                "[{\"question\":\"Q\",\"answer\":\"A\",\"options\":");
        Arbitrary<String> piece = Arbitraries.of(
                "{",
                "}",
                "[",
                "]",
                ",",
                ":",
                "\"",
                "'",
                "\\",
                "\\U",
                "ffffffff",
                "\n",
                "|",
                "A",
                "1",
                "null",
                "\"text\"",
                "\"label\"",
                "[]",
                "{}",
                "}]",
                " ");
        return start.flatMap(first -> piece.list().ofMaxSize(10).map(rest -> first + String.join("", rest)));
    }

    /** Python's repr of a string. */
    private static String python(String text) {
        String quote = text.contains("'") && !text.contains("\"") ? "\"" : "'";
        String escaped = text.replace("\\", "\\\\").replace(quote, "\\" + quote);
        return quote + escaped.replace("\n", "\\n").replace("\t", "\\t").replace("\u0001", "\\x01") + quote;
    }

    private static String json(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    private static String list(List<String> entries, UnaryOperator<String> quote, String separator) {
        return entries.stream().map(quote).collect(Collectors.joining(separator, "[", "]"));
    }

    @Property(seed = "1", tries = 300)
    void readsBackPythonNumPyAndJsonLists(
            @ForAll("entries") List<String> entries, @ForAll("separators") String separator) {
        assertThat(ListLiteral.parse(list(entries, ParserPropertiesTest::python, separator), "options"))
                .isEqualTo(entries);
        assertThat(ListLiteral.parse(list(entries, ParserPropertiesTest::json, ","), "options"))
                .isEqualTo(entries);
    }

    @Property(seed = "2", tries = 300)
    void refusesEveryListThatIsCutShort(@ForAll("entries") List<String> entries, @ForAll @IntRange(max = 200) int cut) {
        String whole = list(entries, ParserPropertiesTest::python, ", ");
        String part = whole.substring(0, 1 + cut % (whole.length() - 1));

        assertThat(catchThrowable(() -> ListLiteral.parse(part, "options"))).isInstanceOf(DatasetException.class);
    }

    @Property(seed = "3", tries = 150)
    void readsBackAnyTextFromTablesAndJson(
            @ForAll("entries") List<String> texts, @ForAll("delimiters") char delimiter) {
        Question question = Question.builder("Q" + texts.get(0))
                .options(texts.stream().map(text -> "opt" + text).toList())
                .gold("B")
                .preference("P" + texts.get(1))
                .build();
        CSVFormat format = CSVFormat.DEFAULT.builder().setDelimiter(delimiter).get();
        String table = format.format("question", "options", "gold_option", "preference") + "\r\n"
                + format.format(
                        question.text(),
                        list(question.options(), ParserPropertiesTest::python, " "),
                        "b",
                        question.preference());
        String line = "{\"question\":" + json(question.text()) + ",\"options\":"
                + list(question.options(), ParserPropertiesTest::json, ",") + ",\"gold_option\":\"B\",\"preference\":"
                + json(question.preference()) + "}";

        assertThat(folder.questions("data", table)).containsExactly(question);
        assertThat(folder.questions("data", line)).containsExactly(question);
    }

    @Property(seed = "4", tries = 1000)
    void loadsOrRefusesByNameWhateverTheFileHolds(@ForAll("debris") String content) {
        try {
            assertThat(folder.questions("data", content)).isNotEmpty();
        } catch (DatasetException e) {
            assertThat(e).hasMessageStartingWith(folder.path().resolve("data").toString());
        }
    }
}
