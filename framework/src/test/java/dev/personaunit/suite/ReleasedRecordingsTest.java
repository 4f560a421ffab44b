package dev.personaunit.suite;

import static dev.personaunit.llm.FakeModelServer.completion;
import static dev.personaunit.suite.Project.JUDGE;
import static dev.personaunit.suite.Project.PERG;
import static dev.personaunit.suite.Project.SUBJECT;
import static dev.personaunit.suite.Project.isToJudge;
import static dev.personaunit.suite.Project.subjectWith;
import static dev.personaunit.suite.Project.usual;
import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.gate.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What release aaf672c stored under its own rule for secrets. The README beside the files says how. */
class ReleasedRecordingsTest extends InProject {
    static final String KEY = "canary-7731-0123456789";
    static final String JUDGED = SUBJECT + JUDGE.replace("}", ", headers: {x-max-tokens: 9}, body: {token: KEY}}")
            + "perg: {dataset: items.csv, gates: {noRegression: true}}\n";
    static final Map<String, String> SUITES = Map.of(
            "plain",
            SUBJECT + JUDGE + PERG,
            "body",
            subjectWith("body: {hf_token: KEY, top_k: 5}") + PERG,
            "variable",
            subjectWith("body: {hf_token: '${env:HF_TOKEN}'}") + PERG,
            "path",
            subjectWith("body: {store: '${env:DB_CONNECTION_STRING}'}") + PERG,
            "header",
            subjectWith("headers: {x-portkey-config: one}") + PERG,
            "service",
            "subject: {provider: http, url: 'URL', fingerprint: {version: 1}, reply: /choices/0/message/content,"
                    + " body: {text: '{{message}}', likes: '{{preferences}}', hf_token: KEY}}\n" + PERG,
            "both",
            subjectWith("headers: {x-portkey-config: one}, body: {token: KEY}") + PERG,
            "judge",
            JUDGED);

    private static final Path RELEASE = Path.of("src/test/releases/aaf672c");
    private static final String ROTATED = "canary-0002-9876543210";

    @BeforeEach
    void askOneQuestion() {
        project.questions(1);
        project.script = call -> isToJudge(call) ? usual(call) : completion("The answer is A.");
    }

    private void checkOut(String name) throws IOException {
        Path root = RELEASE.resolve(name);
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                project.write(
                        root.relativize(file).toString(), Files.readString(file).replace("\r\n", "\n"));
            }
        }
    }

    private SuiteResult run(String name, String key, String mode) {
        project.env.put("HF_TOKEN", key);
        project.env.put("DB_CONNECTION_STRING", key);
        return project.run(SUITES.get(name).replace("KEY", key), "mode=" + mode);
    }

    private void assertCured() throws IOException {
        assertThat(project.summary().get("warnings").toString()).doesNotContain("earlier");
        assertThat(project.files("recordings").values()).hasSize(2).noneMatch(text -> text.contains("canary"));
    }

    @Test
    void withoutSecretsTheSameBytesAreWrittenAndNothingIsSaid() throws IOException {
        run("plain", KEY, "auto").assertPassed();
        Map<String, String> today = project.files("recordings");
        checkOut("plain");

        run("plain", KEY, "auto").assertPassed();

        assertThat(project.files("recordings")).isEqualTo(today);
        assertThat(project.summary().get("warnings")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "body, false, hold the value of hf_token",
        "body, true, hold the value of hf_token",
        "variable, true, made by an earlier rule",
        "path, false, hold the value of DB_CONNECTION_STRING",
        "service, false, made by an earlier rule"
    })
    void theyReplayWithAWarningUntilAutoRewritesThem(String name, boolean rotated, String warning) throws IOException {
        String key = rotated ? ROTATED : KEY;
        checkOut(name);
        Map<String, String> released = project.files("recordings");

        assertThat(run(name, key, "replay").assertPassed().toString())
                .contains(warning)
                .doesNotContain("canary");
        assertThat(project.files("recordings")).isEqualTo(released);

        run(name, key, "auto").assertPassed();
        assertThat(project.calls).isEmpty();

        run(name, key, "replay").assertPassed();
        assertCured();
    }

    @Test
    void aProductsRecordingsOutliveTheRotationOfItsKeys() throws IOException {
        checkOut("endpoint");
        try (ProductWithKeys product = new ProductWithKeys(project)) {
            assertThat(project.run(product.suite(ROTATED, "faq"), "mode=replay")
                            .assertPassed()
                            .toString())
                    .contains("hold the value of api_key, authentication");

            project.run(product.suite(ROTATED, "manuals"), "mode=replay");
            assertThat(project.problems()).contains("faq", "manuals").doesNotContain("canary");

            project.run(product.suite(ROTATED, "faq")).assertPassed();
            assertThat(project.calls).isEmpty();
            project.run(product.suite(ROTATED, "faq"), "mode=replay").assertPassed();
            assertCured();
        }
    }

    @Test
    void aMissDoesNotShowTheKeyInTheClosestRecording() throws IOException {
        checkOut("body");

        project.run(SUITES.get("body").replace("top_k: 5", "top_k: 6"), "mode=replay");

        assertThat(project.problems()).contains("top_k").doesNotContain("canary");
    }

    @Test
    void aHeaderThatTheyIgnoredIsNamedUntilARefresh() throws IOException {
        checkOut("header");
        assertThat(run("header", KEY, "replay").assertPassed().toString()).contains("leave out x-portkey-config");

        run("header", KEY, "refresh").assertPassed();

        assertThat(project.run(SUITES.get("header").replace("one", "two"), "mode=replay")
                        .verdict())
                .isEqualTo(Verdict.ERROR);
    }

    @Test
    void losingTheirSecretDoesNotVouchForThatHeader() throws IOException {
        checkOut("both");
        run("both", ROTATED, "auto").assertPassed();
        assertThat(project.calls).isEmpty();

        SuiteResult replayed = run("both", ROTATED, "replay").assertPassed();

        assertThat(replayed.toString()).contains("leave out x-portkey-config").doesNotContain("hold the value");
        assertThat(project.files("recordings").values()).hasSize(2).noneMatch(text -> text.contains("canary"));
    }

    @Test
    void anApprovedRunStillKnowsItsJudgeAndDoesNotShowItsKey() throws IOException {
        checkOut("judge");
        project.questions(Project.ITEMS);
        run("judge", ROTATED, "auto").assertPassed();

        SuiteResult another = project.run(JUDGED.replace("model: judge", "model: judge, seed: 1"));

        assertThat(another.toString()).contains("another judge").doesNotContain("canary");
    }
}
