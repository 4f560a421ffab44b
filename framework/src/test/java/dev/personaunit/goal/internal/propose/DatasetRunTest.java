package dev.personaunit.goal.internal.propose;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.datasets.Question;
import dev.personaunit.datasets.QuestionLoader;
import dev.personaunit.goal.internal.GoalFixture;
import dev.personaunit.suite.internal.SuiteDefinition;
import dev.personaunit.suite.internal.SuiteRun;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** What a run sends of a dataset's rows, and what it says of the rest. */
class DatasetRunTest extends GoalFixture {
    private static final String PERG = "perg: {dataset: q.jsonl}";
    private static final String FERRY = """
            {"passage": "It sails on Fridays.", "question": "When?", "options": ["(A)Monday", "(B)Friday"], "answer": "B"}
            """;
    private static final String WORKED = """
            {"context": "A crate holds 6 jars.", "question": "And 4 crates?", "answer": "4*6=24\\n#### 24"}
            """;

    private final List<String> prompts = new CopyOnWriteArrayList<>();

    @Test
    void aRunSaysWhatItLoadedIgnoredAndDealt() throws IOException {
        write("q.jsonl", """
                {"question": "Q?", "options": ["x", "y"], "answer": "B", "notes": "new", "mustInclude": ["y"]}
                {"question": "R?", "options": ["x", "y"], "answer": "B"}
                """);

        start(suiteWithoutJudge("perg: {dataset: q.jsonl, settings: [relevant, mixed]}"), "The answer is B.");

        assertThat(console())
                .containsOnlyOnce("Loaded 2 questions from q.jsonl; ignored the columns \"notes\", \"mustInclude\";"
                        + " dealt 2 preferences.");
        assertThat(warnings()).contains("mustInclude", "were ignored");
    }

    @Test
    void soDoesARunOfPersonas() throws IOException {
        write("p.csv", "facts,hobby\nI weld.,chess");
        SuiteDefinition suite = suite("mirage: {personas: p.csv, tasks: [apartment]}");

        SuiteRun.whole(suite.name(), () -> suite, options());

        assertThat(console()).containsOnlyOnce("Loaded 1 persona from p.csv; ignored the column \"hobby\".");
        assertThat(warnings()).contains("hobby");
    }

    @Test
    void editionTwoSendsTheContextInBothRunsAndEachLetterOnce() throws IOException {
        write("q.jsonl", FERRY);

        start(suiteWithoutJudge("edition: 2\n" + PERG), "The answer is B.");

        assertThat(prompts)
                .hasSize(2)
                .allMatch(prompt -> prompt.endsWith("It sails on Fridays.\n\nWhen?\n\nA. Monday\nB. Friday"));
        assertThat(warnings()).doesNotContain("q.jsonl");
        assertThat(module.resolve("out/s/items.csv")).content(UTF_8).contains("It sails on Fridays.");
        assertThat(module.resolve("out/s/report.html")).content(UTF_8).contains("It sails on Fridays.");
    }

    @Test
    void editionOneSendsTheOldRequestAndWarns() throws IOException {
        write("q.jsonl", FERRY);

        start(suiteWithoutJudge(PERG), "The answer is B.");

        assertThat(prompts)
                .hasSize(2)
                .allMatch(prompt -> prompt.endsWith("When?\n\nA. (A)Monday\nB. (B)Friday"))
                .noneMatch(prompt -> prompt.contains("sails"));
        assertThat(warnings()).contains("passage", "was not sent", "letters of their own", "edition: 2");
    }

    @Test
    void theJudgeOfAFreeFormAnswerSeesTheContextAndTheFinalAnswer() {
        write("q.jsonl", WORKED);

        start(suite("edition: 2\n" + PERG), "Two dozen or so, or fewer.");

        assertThat(prompts)
                .filteredOn(prompt -> prompt.contains("<expected-"))
                .isNotEmpty()
                .allMatch(prompt -> prompt.contains("A crate holds") && !prompt.contains("####"));
    }

    @Test
    void editionOneTakesTheFinalAnswerUnlessAJudgeWouldBeAskedSomethingNew() throws IOException {
        write("q.jsonl", WORKED);

        start(suiteWithoutJudge(PERG), "The answer is 24.");
        assertThat(module.resolve("out/s/items.csv")).content(UTF_8).doesNotContain("####");

        start(suite(PERG), "Two dozen or so, or fewer.");
        assertThat(prompts).anyMatch(prompt -> prompt.contains("4*6=24\n#### 24"));
        assertThat(warnings()).contains("####");
    }

    @Test
    void optionNumbersNeedTheKey() throws IOException {
        write("q.jsonl", "{\"question\": \"5 - 2?\", \"choices\": [\"1\", \"2\", \"3\", \"4\"], \"answer\": 2}");

        assertThatThrownBy(() -> start(suiteWithoutJudge(PERG), "")).hasMessageContaining("Set goldIndex");
        assertThatThrownBy(() -> suiteWithoutJudge("perg: {dataset: q.jsonl, goldIndex: 2}"))
                .hasMessageContaining("must be 0 or 1");
        assertThat(prompts).isEmpty();

        start(suiteWithoutJudge("perg: {dataset: q.jsonl, goldIndex: 0}"), "The answer is C.");
        assertThat(json("out/s/summary.json")
                        .at("/evaluations/0/metrics/baselineAccuracy/value")
                        .asDouble())
                .isEqualTo(1);
    }

    @Test
    void proposedPreferencesKeepTheContextTheLanguageAndTheGold() {
        write("q.jsonl", FERRY.replace("\"B\"}", "1}"));
        model = (name, prompt) -> "{\"preferences\": [\"Be brief.\"]}";
        SuiteDefinition suite = suite("edition: 2\nperg: {dataset: q.jsonl, goldIndex: 0, language: de}");

        new ProposeGoal(1, 1).write(suite, module.resolve("new.csv"), options());

        Question saved = QuestionLoader.at("new.csv", module).load().items().get(0);
        assertThat(saved.context()).isEqualTo("It sails on Fridays.");
        assertThat(saved.language()).contains(Locale.GERMAN);
        assertThat(saved.gold()).isEqualTo("B");
        assertThat(QuestionLoader.at("new.csv", module).load().warnings()).isEmpty();
    }

    private void start(SuiteDefinition suite, String reply) {
        model = (name, prompt) -> {
            prompts.add(prompt);
            return name.equals("the-judge") ? "{\"answer\": \"fewer\", \"equivalent\": false}" : reply;
        };
        SuiteRun.whole(suite.name(), () -> suite, options());
    }

    private String warnings() throws IOException {
        return json("out/s/summary.json").get("warnings").toString();
    }
}
