package dev.personaunit.datasets;

import static dev.personaunit.datasets.Folder.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuestionLoaderTest {
    private Folder folder;

    @BeforeEach
    void useFolder(@TempDir Path path) {
        folder = new Folder(path);
    }

    @Test
    void saysWhatItLoadedIgnoredAndDealt() {
        Dataset<Question> loaded = at("q.jsonl", """
                        {"question": "Q?", "answer": "yes", "notes": "new", "blank": "", "facts": ["I am on Plus."]}
                        {"question": "R?", "answer": "no", "mustInclude": ["no"]}
                        {"question": "S?", "answer": "no", "preference": "Be brief."}
                        """).load();

        assertThat(loaded.summary())
                .isEqualTo("Loaded 3 questions from q.jsonl; ignored the columns \"notes\","
                        + " \"mustInclude\"; dealt 2 preferences.");
        assertThat(loaded.warnings()).singleElement().asString().contains("\"mustInclude\" were ignored");
    }

    @Test
    void namesTheRowsThatStrayQuotesMerge() {
        String opensLast = "question,options,answer,preference\nQ?,x|y,B,\"Short\nR?,x|y,B,Long\nS?,x|y,B,12\"\n";
        String opensFirst = "question\tanswer\nP?\tno\n\"Hamlet is by?\tBacon\nHow long is 12\"\ta foot\n";

        assertThat(at("q.csv", opensLast).load().warnings())
                .singleElement()
                .asString()
                .contains("q.csv", "line 2", "look like rows");
        assertThat(at("q.tsv", opensFirst).load().warnings())
                .singleElement()
                .asString()
                .contains("line 3");
    }

    @Test
    void aCellOfSeveralLinesIsNoStrayQuote() {
        String file = "question,answer\n\"Well, then.\nWhy?\",no\n\"Add these:\n1,2,3\n4,5,6\",21\n";

        assertThat(at("q.csv", file).load().warnings()).isEmpty();
    }

    @Test
    void namesAColumnThatAnotherOfTheSameMeaningHides() {
        assertThat(at("q.csv", "question,answer,gold,context,passage\nQ?,yes,no,one,two")
                        .load()
                        .ignoredColumns())
                .containsExactly("answer", "passage");
    }

    @Test
    void ourOwnSetsGiveNoWarning() {
        assertThat(QuestionLoader.at("starter", folder.path()).load().warnings())
                .isEmpty();
        assertThat(Dataset.ofPersonas("starter-pairs", folder.path()).warnings())
                .isEmpty();
    }

    @Test
    void theSameQuestionOnTwoPassagesIsTwoItems() {
        QuestionLoader loader = at("q.csv", "passage,question,answer\nAnn rows.,Who?,Ann\nAnn sails.,Who?,Ann");

        assertThat(loader.load().items()).map(Question::context).containsExactly("Ann rows.", "Ann sails.");
        assertRefused(() -> loader.wholeRows(false).load(), "q.csv", 3).hasMessageContaining("edition: 2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "(A)Venus|(B)Mars;Venus|Mars",
                "a. Venus|b. Mars;Venus|Mars",
                "A．金星|B．火星;金星|火星",
                "A. Lincoln|G. Washington;A. Lincoln|G. Washington",
                "A. Smith|B. Smith;A. Smith|B. Smith",
                "A.D. 79|B.C. 44;A.D. 79|B.C. 44",
                "(A) and (C)|(B) only;(A) and (C)|(B) only"
            })
    void stripsLettersOnlyWhereEachOptionHasItsOwn(String written, String sent) {
        assertThat(at("q.csv", "question,options,answer\nQ?," + written + ",B")
                        .load()
                        .items()
                        .get(0)
                        .options())
                .containsExactly(sent.split("\\|"));
    }

    @Test
    void anAnswerThatIsStoredAsANumberIsWrittenInItsLanguage() {
        QuestionLoader loader = at("q.jsonl", """
                {"question": "Q?", "answer": 1.125}
                {"question": "R?", "answer": "1.125"}
                {"question": "S?", "answer": 1.125, "language": "en"}
                """).language(Locale.GERMAN);

        assertThat(loader.load().items()).map(Question::gold).containsExactly("1,125", "1.125", "1.125");
        assertThat(loader.finalAnswers(false).load().warnings())
                .singleElement()
                .asString()
                .contains("decimal comma");
    }

    private QuestionLoader at(String name, String content) {
        return QuestionLoader.at(folder.write(name, content), folder.path());
    }
}
