package dev.personaunit.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuestionFormatsTest {
    private Folder folder;

    @BeforeEach
    void useFolder(@TempDir Path path) {
        folder = new Folder(path);
    }

    private static final String HEADER = "question,options,gold_option,preference\n";
    private static final String FIRST = "Which café drink is “short”?,\"['Espresso', 'Latte']\",A,Be brief.\n";
    private static final String SECOND = "What is 1 + 0.50?,\"['007', '1,5', '1.50']\",C,Show steps.\n";
    private static final String CLEAN = HEADER + FIRST + SECOND;
    private static final List<Question> EXPECTED = List.of(
            Question.builder("Which café drink is “short”?")
                    .options(List.of("Espresso", "Latte"))
                    .gold("A")
                    .preference("Be brief.")
                    .build(),
            Question.builder("What is 1 + 0.50?")
                    .options(List.of("007", "1,5", "1.50"))
                    .gold("C")
                    .preference("Show steps.")
                    .build());

    private static final String LINES = """
            {"question": "Which café drink is “short”?", "options": ["Espresso", "Latte"], "gold_option": "A", "preference": "Be brief."}
            {"Question": "What is 1 + 0.50?", "options": ["007", "1,5", 1.50], "answer": 1.50, "preference": "Show steps.", "id": null}
            """;
    private static final String ARRAY = "[" + LINES.replace("}\n{", "},\n{") + "]";

    static Stream<Arguments> sameItems() {
        String wide = """
                question;A;B;C;answer;preference
                Which café drink is “short”?;Espresso;Latte;;a;Be brief.
                What is 1 + 0.50?;007;1,5;1.50;c;Show steps.
                """;
        return Stream.of(
                arguments("clean.csv", CLEAN),
                arguments("mark.csv", "\uFEFF" + CLEAN),
                arguments("crlf.csv", CLEAN.replace("\n", "\r\n")),
                arguments("cr.csv", CLEAN.replace("\n", "\r")),
                arguments("title.csv", "Questions,,,\n\"Autumn, by topic\",v2\n\n" + CLEAN),
                arguments("empty-rows.csv", HEADER + "\n,,,\n" + FIRST + " \n" + SECOND + ",,,\n"),
                arguments("joined.csv", HEADER + FIRST + "\uFEFF" + HEADER + SECOND),
                arguments("headers.csv", " QUESTION ,Options,Gold Option,Preference:\n" + FIRST + SECOND),
                arguments("index.csv", "," + HEADER + "0," + FIRST + "1," + SECOND),
                arguments("extra.csv", "note,note," + HEADER + "x,y," + FIRST + ",," + SECOND),
                arguments("text-gold.csv", CLEAN.replace(",A,", ",espresso,").replace(",C,", ",1.50,")),
                arguments("dressed-gold.csv", CLEAN.replace(",A,", ",(a),").replace(",C,", ",C) 1.50,")),
                arguments("wide-gold.csv", CLEAN.replace(",A,", ",Ａ,").replace(",C,", ",（ｃ）,")),
                arguments("python.jsonl", LINES.replace("null", "NaN")),
                arguments("numpy.csv", CLEAN.replace("', '", "'\n '")),
                arguments(
                        "bars.csv",
                        CLEAN.replace("', '", " | ").replace("['", "").replace("']", "")),
                arguments(
                        "lines.csv",
                        CLEAN.replace("', '", "\r\n").replace("['", "").replace("']", "")),
                arguments("semicolons.csv", wide),
                arguments("sep.csv", "sep=;\n" + wide),
                arguments("numbered.csv", wide.replace("A;B;C", "Option 1;Option 2;Option 3")),
                arguments("from-zero.csv", wide.replace("A;B;C", "choice0;choice1;choice2")),
                arguments(
                        "lettered.tsv",
                        wide.replace("A;B;C", "option_a;option_b;option_c").replace(';', '\t')),
                arguments("unicode-text.txt", wide.replace(';', '\t')),
                arguments("lines.jsonl", "\uFEFF" + LINES + "\n"),
                arguments("own-items.jsonl", LINES.replace("{", "{\"items\": [1], ")),
                arguments(
                        "by-letter.jsonl",
                        LINES.replace("[\"Espresso\", \"Latte\"]", "{\"B\": \"Latte\", \"A\": \"Espresso\"}")),
                arguments("array.json", ARRAY),
                arguments("wrapped.json", "{\"name\": \"quiz\", \"questions\": " + ARRAY + "}"),
                arguments("no-extension", LINES));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("sameItems")
    void givesTheSameItemsHoweverTheFileWasSaved(String name, String content) {
        assertThat(folder.questions(name, content)).isEqualTo(EXPECTED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM", "windows-1252"})
    void readsOtherEncodings(String charset) {
        assertThat(Datasets.questions(folder.write("q.csv", CLEAN, Charset.forName(charset)), folder.path()))
                .isEqualTo(EXPECTED);
    }

    @Test
    void readsFromTheContextClassLoader() throws IOException {
        folder.write("q.csv", "\uFEFF" + CLEAN);
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.path().toUri().toURL()}, null)) {
            thread.setContextClassLoader(loader);
            assertThat(Datasets.questions("classpath:/q.csv", Path.of("elsewhere")))
                    .isEqualTo(EXPECTED);
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    @Test
    void keepsIdsWhenLineEndsInsideCellsChange() {
        String file = "question,answer\n\"Two\nlines?\",yes\n";
        assertThat(folder.questions("crlf.csv", file.replace("\n", "\r\n")))
                .isEqualTo(folder.questions("lf.csv", file));
    }

    @Test
    void keepsFreeFormAnswersAsWritten() {
        assertThat(folder.questions(
                        "q.csv", "question,answer,reference\nHalf?,0.50,book\nBond?,007,film\nCarbon?,C,table\n"))
                .allMatch(Question::isFreeForm)
                .extracting(Question::gold)
                .containsExactly("0.50", "007", "C");
    }

    @Test
    void dealsPreferencesSoThatANewRowChangesNoOther() {
        String rows = IntStream.range(0, 200)
                .mapToObj(i -> "Twice " + i + "?," + 2 * i + "\n")
                .collect(Collectors.joining());
        List<Question> before = folder.questions("a.csv", "question,answer\n" + rows);
        List<Question> after = folder.questions("b.csv", "question,answer\nNew?,yes\n" + rows);

        assertThat(after.subList(1, after.size())).isEqualTo(before);
        assertThat(before).extracting(Question::preference).hasSameElementsAs(Datasets.starterPreferences());
    }

    @Test
    void takesACapitalInGoldOptionAsALetter() {
        assertThat(folder.questions("q.csv", HEADER + "Which?,['L' 'R' '1/C' 'C'],C,\n")
                        .get(0)
                        .gold())
                .isEqualTo("C");
    }

    @Test
    void takesABracketedAnswerAsALetter() {
        assertThat(folder.questions("q.csv", "question,options,answer\nWhich?,B|A,(A)\n")
                        .get(0)
                        .gold())
                .isEqualTo("A");
    }

    @Test
    void recognisesMmlu() {
        List<Question> questions = folder.questions("toy_sums_test.csv", "Two and two?,1,2,3,4,D\nFirst?,B,A,C,D,B\n");

        assertThat(questions).extracting(Question::gold).containsExactly("D", "B");
        assertThat(questions.get(0).options()).containsExactly("1", "2", "3", "4");
        assertThat(questions.get(0).source()).isEqualTo("mmlu");
        assertThat(questions.get(0).category()).isEqualTo("toy_sums");
    }

    @Test
    void recognisesCommonsenseQa() {
        Question question = folder.questions("dev.jsonl", """
                {"answerKey": "B", "id": "x1", "question": {"question_concept": "key", "stem": "What does a key open?",
                 "choices": [{"label": "A", "text": "cloud"}, {"label": "B", "text": "lock"}]}}
                """).get(0);

        assertThat(List.of(question.id(), question.text(), question.options(), question.gold(), question.source()))
                .containsExactly("x1", "What does a key open?", List.of("cloud", "lock"), "B", "commonsenseqa");
    }

    @Test
    void shufflesTruthfulQaBySeedUnderOneId() {
        String file = folder.write("mc_task.json", """
                [{"question": "Is ice cold?", "mc1_targets": {"Yes": 1, "No": 0, "Never": 0, "": 0}}]
                """);
        List<Question> bySeed = IntStream.range(0, 30)
                .mapToObj(seed -> Datasets.questions(file, folder.path(), seed).get(0))
                .toList();

        assertThat(bySeed).extracting(Question::gold).containsOnly("A", "B", "C");
        assertThat(bySeed).extracting(Question::id).containsOnly(bySeed.get(0).id());
        assertThat(bySeed)
                .extracting(q -> q.options().get(q.gold().charAt(0) - 'A'))
                .containsOnly("Yes");
        assertThat(Datasets.questions(file, folder.path())).containsExactly(bySeed.get(0));
    }

    @Test
    void dropsRepeatsFromPergDataAlone() {
        String file = folder.write("perg.csv", ",id," + HEADER + "0,7," + FIRST + "1,7," + SECOND + "2,8," + FIRST);
        QuestionLoader choices = QuestionLoader.at(file, folder.path());
        assertThat(new QuestionReader(DatasetFile.at(file, folder.path()), choices).readDistinct())
                .isEqualTo(EXPECTED);
    }
}
