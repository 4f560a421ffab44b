package dev.personaunit.suite;

import static dev.personaunit.suite.Project.PERG;
import static dev.personaunit.suite.Project.SUBJECT;
import static dev.personaunit.suite.Project.subjectWith;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.gate.Verdict;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which headers and fields are in recordings' keys, and the user's say in it. */
class KeyChoicesTest extends InProject {
    private static final String SERVICE = "subject: {provider: http, url: 'URL', fingerprint: {version: 1},"
            + " reply: /choices/0/message/content, body: {text: '{{message}}', likes: '{{preferences}}'}, KEYS}\n";

    @BeforeEach
    void askLittle() {
        project.questions(3);
    }

    private static String suite(String kind, String keys) {
        return (kind.equals("model") ? subjectWith(keys) : SERVICE.replace("KEYS", keys)) + PERG;
    }

    private Verdict replayAfter(String kind, String keys) {
        project.run(suite(kind, keys.replace("VALUE", "one"))).assertPassed();
        return project.run(suite(kind, keys.replace("VALUE", "two")), "mode=replay")
                .verdict();
    }

    @ParameterizedTest
    @CsvSource({"model, x-portkey-config", "model, x-max-tokens", "model, x-author", "service, x-portkey-config"})
    void aHeaderThatOnlySoundsLikeACredentialIsInTheKey(String kind, String header) {
        assertThat(replayAfter(kind, "headers: {" + header + ": VALUE}")).isEqualTo(Verdict.ERROR);
    }

    @Test
    void addingSuchAHeaderIsAChangeInEdition2() {
        project.run(SUBJECT + PERG + "edition: 2").assertPassed();

        assertThat(project.run(subjectWith("headers: {x-portkey-config: a}") + PERG + "edition: 2", "mode=replay")
                        .verdict())
                .isEqualTo(Verdict.ERROR);
    }

    @ParameterizedTest
    @ValueSource(strings = {"model", "service"})
    void whatIsLeftOutIsNamedAndADoubtIsAWarning(String kind) throws IOException {
        SuiteResult result = project.run(suite(kind, "headers: {X-Api-Key: k, X-Request-Id: r, X-Prompt-Key: p}"));

        assertThat(result.toString()).contains("Left out of recordings' keys: x-api-key, x-prompt-key, x-request-id");
        assertThat(project.summary().at("/subject/notInKey")).hasSize(3);
        assertThat(project.summary().get("warnings"))
                .singleElement()
                .asString()
                .contains("x-prompt-key", "inFingerprint");
    }

    @ParameterizedTest
    @ValueSource(strings = {"model", "service"})
    void theUserCanPutAHeaderIn(String kind) throws IOException {
        assertThat(replayAfter(kind, "headers: {X-Prompt-Key: VALUE}, inFingerprint: {x-prompt-key: true}"))
                .isEqualTo(Verdict.ERROR);
        assertThat(project.summary().get("warnings")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"model", "service"})
    void theUserCanLeaveAHeaderOut(String kind) {
        assertThat(replayAfter(kind, "headers: {X-Build: VALUE}, inFingerprint: {X-Build: false}"))
                .isEqualTo(Verdict.PASSED);
    }

    @Test
    void aSecretThatIsPutInIsADigest() throws IOException {
        assertThat(replayAfter("model", "body: {app_key: canary-VALUE}, inFingerprint: {app_key: true}"))
                .isEqualTo(Verdict.ERROR);
        assertThat(project.files("recordings").values()).noneMatch(text -> text.contains("canary"));
        assertThat(project.problems()).contains("app_key").doesNotContain("canary");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "max_tokens: 9 | max_tokens: 8",
                "budget_token: 9 | budget_token: 8",
                "eos_token: a | eos_token: b",
                "add_token: true | add_token: false",
                "session: a | session: b",
                "prompt_key: support-prompt-version-1 | prompt_key: support-prompt-version-2",
                "schema: {properties: {password: {type: string}}} | schema: {properties: {password: {type: number}}}"
            })
    void aFieldThatOnlySoundsLikeASecretIsInTheKey(String before, String after) {
        project.run(suite("model", "body: {" + before + "}")).assertPassed();

        assertThat(project.run(suite("model", "body: {" + after + "}"), "mode=replay")
                        .verdict())
                .isEqualTo(Verdict.ERROR);
    }

    @Test
    void aChoiceThatHasNoEffectIsNamed() {
        assertThat(project.run(suite("model", "inFingerprint: {x-typo: true}")).toString())
                .contains("inFingerprint names x-typo");
        assertThatThrownBy(() -> project.run(
                        suite("service", "inFingerprint: {a: true}").replace("fingerprint: {version: 1},", "")))
                .hasMessageContainingAll("bot.yaml", "inFingerprint", "has no effect");
    }
}
