package dev.personaunit.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HistoriesAndPointsTest {
    private static final String CHAT = "[{'role':'user','content':'Be brief.'},{'role':'Assistant','content':'OK.'}]";

    @TempDir
    Path folder;

    /** Single quotes become double quotes. */
    private String file(String name, String... lines) throws IOException {
        Files.writeString(folder.resolve(name), String.join("\n", lines).replace('\'', '"'));
        return name;
    }

    private QuestionLoader rows(String... lines) throws IOException {
        return QuestionLoader.at(file("rows.jsonl", lines), folder);
    }

    private Question row(String line) throws IOException {
        return rows(line).load().items().get(0);
    }

    @Test
    void aRowWithAHistoryIsDealtNoPreference() throws IOException {
        Dataset<Question> loaded = rows("{'question':'Q','answer':'1','facts':['On Plus.'],'history':" + CHAT + "}")
                .load();

        Question question = loaded.items().get(0);
        assertThat(question.history().turns())
                .containsExactly(History.Turn.user("Be brief."), History.Turn.assistant("OK."));
        assertThat(question.facts()).containsExactly("On Plus.");
        assertThat(question.preference()).isEmpty();
        assertThat(loaded.summary()).endsWith("ignored no column; dealt 0 preferences.");
    }

    @Test
    void theIdChangesWithEachNewColumn() throws IOException {
        List<String> ids = new ArrayList<>();
        for (String more : List.of(
                "",
                ",'facts':['a']",
                ",'mustSay':['a']",
                ",'mustSay':['a','b']",
                ",'mustSay':['a'],'mustNotSay':['b']",
                ",'history':" + CHAT,
                ",'history':" + CHAT.replace("OK", "Yes"))) {
            ids.add(row("{'question':'Q','answer':'1','preference':'P'" + more + "}")
                    .id());
        }
        assertThat(ids).doesNotHaveDuplicates();
    }

    @Test
    void editionOneReadsARowThatLoadedBeforeAsItDidAndSaysSo() throws IOException {
        Question before = row("{'question':'Q','answer':'1'}");

        Dataset<Question> loaded =
                rows("{'question':'Q','answer':'1','facts':['a'],'mustSay':['b'],'history':'anything'}")
                        .wholeRows(false)
                        .load();

        assertThat(loaded.items()).containsExactly(before);
        assertThat(loaded.warnings()).hasSize(3).allMatch(warning -> warning.contains("edition: 2"));
    }

    @Test
    void aRowWithOnlyPointsIsReadWholeInEveryEdition() throws IOException {
        String line = "{'question':'Q','context':'C','mustSay':['a'],'history':" + CHAT + "}";

        assertThat(rows(line).wholeRows(false).load().items()).containsExactly(row(line));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
    'history':'hello' => not a list of messages
    'history':['hello'] => in turn 1 of history, there is no role
    'history':[{'role':'user','content':'a'},{'role':'wizard','content':'b'}] => in turn 2 of history, the role "wizard" is unknown
    'history':[{'content':'a'}] => the role is missing
    'history':[{'role':'user'}] => it has no content
    'history':[{'role':'user','content':[{'type':'image_url'}]}] => is not text
    'history':[{'role':'assistant','content':'a'}] => no turn by the user
    'mustNotSay':['/(a/'] => is not a valid regular expression: Unclosed group
    'mustNotSay':['/a*/'] => matches even an empty reply
    'mustNotSay':['/a/i'] => has flags
    'mustNotSay':['/costs $15/'] => For a price, write [$]
    'mustNotSay':'/gratis/; /free/' => looks like two patterns
    'mustNotSay':['/\\bfree/'] => write each backslash twice
    'mustNotSay':['point'] => in both
    'options':['a','b'] => both options and mustSay
    """)
    void namesTheFileLineAndFault(String cell, String fault) {
        assertThatThrownBy(
                        () -> rows("{'question':'A','answer':'1'}", "{'question':'B','mustSay':['point']," + cell + "}")
                                .load())
                .isInstanceOf(DatasetException.class)
                .hasMessageContainingAll("rows.jsonl, line 2", fault);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                ",'mustSay':[]",
                ",'mustSay':[' ']",
                ",'mustNotSay':['a']",
                ",'answer':'1','mustNotSay':['a']"
            })
    void refusesARowWithNothingToGradeBy(String cells) {
        assertThatThrownBy(() -> row("{'question':'Q'" + cells + "}")).hasMessageContainingAll("line 1", "mustSay");
    }

    @Test
    void aBarInACellPartsPointsButNotAPatternsAlternatives() throws IOException {
        Files.writeString(
                folder.resolve("rows.csv"), "question,Must Say\nQ,/24/7|always/ | notice is needed | /a|b/\n");

        assertThat(QuestionLoader.at("rows.csv", folder).load().items().get(0).mustSay())
                .containsExactly("/24/7|always/", "notice is needed", "/a|b/");
    }

    @Test
    void aRealLogLosesItsSystemAndToolMessagesWithAWarning() throws IOException {
        Dataset<History> chats = Dataset.ofHistories(
                file(
                        "chats.jsonl",
                        "{'messages':[{'role':'system','content':'S'},"
                                + "{'role':'user','content':[{'type':'text','text':'Hi'}]},{'role':'assistant','content':null,'tool_calls':[{'id':'1'}]},"
                                + "{'role':'tool','content':'42'},{'role':'assistant','content':'Hello'}]}"),
                folder);

        assertThat(chats.items())
                .containsExactly(
                        History.of("line 1", List.of(History.Turn.user("Hi"), History.Turn.assistant("Hello"))));
        assertThat(chats.warnings()).singleElement().asString().contains("were left out");
    }

    @Test
    void aHistoryMayHaveTenThousandTurns() {
        List<History.Turn> turns = Collections.nCopies(10_001, History.Turn.user("Hi"));

        assertThat(History.of("", turns.subList(1, 10_001)).turns()).hasSize(10_000);
        assertThatThrownBy(() -> History.of("", turns)).hasMessageContaining("limit of 10,000 turns");
    }

    @Test
    void aNewChatTakesItsShareAndMovesNoOtherQuestion() throws IOException {
        List<History> chats = IntStream.range(0, 5)
                .mapToObj(n -> History.of("c" + n, List.of(History.Turn.user("Chat " + n))))
                .toList();
        QuestionLoader loader = rows(IntStream.range(0, 500)
                .mapToObj(n -> "{'question':'Q" + n + "','answer':'1'}")
                .toArray(String[]::new));

        List<Question> before = loader.histories(chats.subList(0, 4)).load().items();
        List<Question> after = loader.histories(chats).load().items();

        assertThat(after)
                .filteredOn(question -> !before.contains(question))
                .hasSizeBetween(70, 130)
                .allMatch(question -> question.history().id().equals("c4"));
        // Recordings rest on the deal.
        assertThat(after.subList(0, 8))
                .extracting(question -> question.history().id())
                .containsExactly("c1", "c1", "c0", "c2", "c2", "c3", "c3", "c0");
    }

    @Test
    void keepsOtherColumnsOnRequest() throws IOException {
        Dataset<Question> loaded = rows("{'question':'Q','answer':'1','Max Words':40,'links':{'a':['b']},'note':'x'}")
                .keepColumns(name -> !name.equals("note"))
                .load();

        assertThat(loaded.items().get(0).columns()).isEqualTo(Map.of("Max Words", "40", "links", "{\"a\":[\"b\"]}"));
        assertThat(loaded.ignoredColumns()).containsExactly("note");
        assertThat(loaded.summary()).contains("kept the columns \"Max Words\", \"links\"");
    }
}
