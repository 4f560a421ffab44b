package dev.personaunit.suite;

import static dev.personaunit.suite.Project.JUDGE;
import static dev.personaunit.suite.Project.PERG;
import static dev.personaunit.suite.Project.SUBJECT;
import static dev.personaunit.suite.Project.subjectWith;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.gate.Verdict;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SuiteFileTest extends InProject {
    private static final String GATES =
            SUBJECT + "perg:\n  dataset: items.csv\n  gates:\n    baselineAccuracy: {atLeast: 0.1}\n    ";
    private static final String HTTP = PERG + "subject:\n  provider: http\n  url: 'URL'\n  ";

    static List<Arguments> mistakes() {
        return List.of(
                arguments(SUBJECT + PERG + "concurency: 4", 3, "Did you mean 'concurrency'?"),
                arguments(PERG + subjectWith("baseURL: x"), 2, "Did you mean 'baseUrl'?"),
                arguments(PERG + "subject: {provder: openai}", 2, "Did you mean 'provider'?"),
                arguments(PERG + "subject: {provider: opnai}", 2, "Did you mean 'openai'?"),
                arguments(PERG + "subject: {provider: openai}", 2, "needs the key 'model'"),
                arguments(PERG + subjectWith("prompt: absent.txt"), 2, "absent.txt does not exist. Check the path"),
                arguments(PERG + subjectWith("timeout: 0"), 2, "timeout"),
                arguments(PERG + subjectWith("timeout: 1e30"), 2, "seconds"),
                arguments(PERG + SUBJECT.replace("'URL'", "'${env:ABSENT}'"), 2, "${env:ABSENT:-default}"),
                arguments(PERG, 1, "needs the key 'subject'"),
                arguments("- subject", 1, "must hold keys with values"),
                arguments(SUBJECT + PERG + "perg: {dataset: starter}", 3, "twice. Keep one"),
                arguments(SUBJECT + PERG + "concurrency: 0", 3, "at least 1"),
                arguments(SUBJECT + PERG + "concurrency: 2000000000", 3, "at most"),
                arguments(SUBJECT + PERG + "repeats: 1.5", 3, "a whole number"),
                arguments(SUBJECT + PERG + "earlyStop: yes", 3, "true or false"),
                arguments(SUBJECT + PERG + "maxErrorRate: 5", 3, "Write 10% as 0.10"),
                arguments(SUBJECT + PERG + "judge:", 3, "must hold keys"),
                arguments(SUBJECT + PERG + "prompts: absent", 3, "Check its path"),
                arguments(SUBJECT + PERG + "formatVersion: 2\nnovelty: 1", 3, "Upgrade PersonaUnit"),
                arguments(SUBJECT + "perg:\n\tdataset: items.csv", 3, "Indent with spaces"),
                arguments(SUBJECT + PERG + "---\n" + SUBJECT, 3, "one suite"),
                arguments(SUBJECT + "perg:\n  dataset: absent.csv", 3, "absent.csv"),
                arguments(
                        SUBJECT + "perg:\n  dataset: items.csv\n  settings: [relevent]", 4, "Did you mean 'relevant'?"),
                arguments(SUBJECT + "perg:\n  dataset: items.csv\n  methods: []", 4, "Add an entry"),
                arguments(SUBJECT + "mirage:\n  personas: starter", 3, "judge"),
                arguments(
                        SUBJECT + JUDGE + "mirage:\n  personas: starter\n  tasks: [birthday]",
                        5,
                        "Did you mean 'birthday-gift'?"),
                arguments(GATES + "breakageRate: {below: 10}", 6, "0.1"),
                arguments(GATES + "breakageRate: {below: 10%}", 6, "a number, such as 0.10"),
                arguments(GATES + "breakageRate: 0.1", 6, "such as {below: 0.10}"),
                arguments(GATES + "breakageRate: {belw: 0.1}", 6, "Did you mean 'below'?"),
                arguments(GATES + "breakageRate: {by: upperBound}", 6, "needs below or atLeast"),
                arguments(GATES + "breakgeRate: {below: 0.1}", 6, "Did you mean 'breakageRate'?"),
                arguments(GATES + "alignmentFailure: {below: 0.1}", 6, "Add judge:"),
                arguments(GATES + "breakageRate: {below: 0.1, slice: {categry: law}}", 6, "Did you mean 'category'?"),
                arguments(GATES + "noRegression: {also: [unredRate]}", 6, "Did you mean 'unreadRate'?"),
                arguments(HTTP + "body: {text: hello}", 3, "Put \"{{message}}\" in its body"),
                arguments(HTTP + "body: {text: {{message}}}", 5, "put it in quotes"),
                arguments(HTTP + "body: {text: '{{message}}'}\n  fingerprint: [absent/*.py]", 6, "matches no file"),
                arguments(HTTP + "body: {text: '{{message}}'}\n  fingerprint: app.py", 6, "files, version"),
                arguments(SUBJECT + "perg: " + "[".repeat(100_000), 2, "limit of 50 levels"),
                arguments(SUBJECT + "perg: &loop [*loop]", 2, "limit of 50 levels"),
                arguments(HTTP + "body: [&a text" + ", *a".repeat(1000) + "]", 5, "aliases"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("mistakes")
    void aMistakeNamesTheFileTheLineAndTheRemedy(String yaml, int line, String remedy) {
        assertThatThrownBy(() -> project.run(yaml))
                .isInstanceOf(PersonaUnitException.class)
                .hasMessageStartingWith(project.folder.resolve("bot.yaml") + ", line " + line + ":")
                .hasMessageContaining(remedy);
        assertThat(project.calls).isEmpty();
    }

    @Test
    void aMistakeOfTheWholeFileNamesIt() {
        assertThatThrownBy(() -> Suite.load(project.folder.resolve("absent.yaml")))
                .hasMessageContainingAll("absent.yaml", "Check the path");
        assertThatThrownBy(() -> project.run("# nothing yet")).hasMessageContaining("bot.yaml is empty");
        assertThatThrownBy(() -> project.run(SUBJECT)).hasMessageContainingAll("bot.yaml", "Add perg or mirage");
        assertThatThrownBy(() -> project.run("#".repeat(1 << 21)))
                .hasMessageContaining("bot.yaml is over the limit of 1 MB");
    }

    @Test
    void aSubjectThatWouldNeverSeeThePreferencesIsRefused() {
        project.write("prompt.txt", "Be kind. {{preference}}");

        assertThatThrownBy(() -> project.run(subjectWith("prompt: prompt.txt") + PERG))
                .hasMessageContainingAll("prompt.txt", "Add {{preferences}}");
        assertThatThrownBy(() -> project.run(HTTP + "body: {text: '{{message}}'}"))
                .hasMessageContaining("Add {{preferences}}");
        assertThat(project.calls).isEmpty();
    }

    @Test
    void variablesHaveDefaultsAndAnEmptyOneIsUnset() {
        project.env.putAll(Map.of("MODEL", "", "LIMIT", "0.2"));

        SuiteResult result = project.run(SUBJECT.replace("model: m", "model: '${env:MODEL:-small}'")
                + PERG.replace("0.5", "'${env:LIMIT:-0.9}'"));

        assertThat(result.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(project.calls.get(0).body()).contains("\"model\":\"small\"");
    }

    @Test
    void filesSavedOnWindowsReplayTheSameRecordings() {
        String suite = subjectWith("prompt: prompt.txt") + PERG;
        project.write("prompt.txt", "Be kind.\n{{preferences}}\n");
        project.run(suite);

        project.write("prompt.txt", "\uFEFFBe kind.\r\n{{ preferences }}\r\n");

        project.run("\uFEFF" + suite.replace("\n", "\r\n"), "mode=replay").assertPassed();
    }
}
