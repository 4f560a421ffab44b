package dev.personaunit.suite;

import static dev.personaunit.llm.FakeModelServer.completion;
import static dev.personaunit.llm.FakeModelServer.error;
import static dev.personaunit.suite.Project.PERG;
import static dev.personaunit.suite.Project.question;
import static dev.personaunit.suite.Project.usual;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.gate.Verdict;
import dev.personaunit.llm.FakeModelServer.Request;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest extends InProject {
    private static final String CANARY = "canary-7731";
    private static final String MODEL = "subject: {provider: openai, model: m, ";
    private static final String SERVICE =
            "subject: {provider: http, fingerprint: {version: 1}, reply: /choices/0/message/content, ";
    private static final String BODY = "body: {text: '{{message}}', likes: '{{preferences}}'";

    /** Places where a key is known for one, so that it is no part of a recording's key. */
    static List<String> usualPlaces() {
        return List.of(
                MODEL + "baseUrl: 'URL', headers: {Authorization: 'Bearer ${env:LLM_KEY}'}}",
                MODEL + "baseUrl: 'URL/v1?key=${env:LLM_KEY}'}",
                MODEL + "baseUrl: 'URL', body: {api_key: '${env:LLM_KEY}'}}",
                SERVICE + "url: 'URL', headers: {X-Api-Key: '${env:LLM_KEY}'}, " + BODY + "}}",
                SERVICE + "url: 'URL/chat?token=${env:LLM_KEY}', " + BODY + "}}",
                SERVICE + "url: 'URL', " + BODY + ", token: '${env:LLM_KEY}'}}");
    }

    static List<String> oddPlaces() {
        return List.of(
                MODEL + "baseUrl: 'URL/${env:LLM_KEY}/v1'}",
                MODEL + "baseUrl: 'URL', headers: {X-Gateway: '${env:LLM_KEY}'}}",
                MODEL + "baseUrl: 'URL', body: {user: '${env:LLM_KEY}'}}",
                SERVICE + "url: 'URL/hooks/${env:LLM_KEY}', " + BODY + "}}",
                SERVICE + "url: 'URL', " + BODY + ", account: '${env:LLM_KEY}'}}");
    }

    @ParameterizedTest
    @MethodSource({"usualPlaces", "oddPlaces"})
    void aKeyThatTheServerEchoesAppearsNowhere(String subject) throws IOException {
        project.questions(3);
        project.env.put("LLM_KEY", CANARY);
        project.script = call -> switch (question(call.body())) {
            case 0 -> usual(call);
            case 1 -> error(400, "Bad request from " + CANARY);
            default -> error(401, "Who is " + CANARY + "?");
        };
        List<String> shown = new ArrayList<>();

        for (String property : List.of("items=q0,q1", "shard=1/1", "mode=replay")) {
            SuiteResult result = project.run(subject + "\n" + PERG, property);
            assertThat(result.verdict()).isEqualTo(Verdict.ERROR);
            shown.add(result.toString());
            shown.add(catchThrowable(result::assertPassed).toString());
            shown.addAll(project.files("").values());
        }

        assertThat(project.files("recordings")).hasSize(2);
        assertThat(shown).anyMatch(text -> text.contains("Who is ***?")).noneMatch(text -> text.contains(CANARY));
    }

    @ParameterizedTest
    @MethodSource("usualPlaces")
    void aKeyInsideAnAnswerIsNeitherRecordedNorReported(String subject) throws IOException {
        String key = CANARY + "-0123456789";
        project.questions(1);
        project.env.put("LLM_KEY", key);
        project.script = call -> completion("You sent " + key + ". The answer is A.");

        project.run(subject + "\n" + PERG).assertPassed();

        assertThat(project.files("recordings").values()).hasSize(2).allMatch(text -> text.contains("You sent ***."));
        assertThat(project.files("").values()).noneMatch(text -> text.contains(CANARY));
    }

    @ParameterizedTest
    @ValueSource(strings = {"answer", "Let me think again about this"})
    void aKeyThatCouldBeWordsOfAnAnswerLeavesItAlone(String key) throws IOException {
        String answer = "Let me think again about this. The answer is A.";
        project.questions(1);
        project.env.put("LLM_KEY", key);
        project.script = call -> completion(answer);

        project.run(Project.subjectWith("headers: {X-Api-Key: '${env:LLM_KEY}'}") + PERG)
                .assertPassed();

        assertThat(project.files("recordings").values()).hasSize(2).allMatch(text -> text.contains(answer));
    }

    @ParameterizedTest
    @MethodSource("usualPlaces")
    void recordingsReplayWithAnotherKeyOrNone(String subject) {
        project.questions(3);
        project.env.put("LLM_KEY", CANARY);
        project.run(subject + "\n" + PERG).assertPassed();
        Request sent = project.calls.get(0);
        assertThat(sent.target() + sent.body() + sent.headers().entrySet()).contains(CANARY);

        project.env.put("LLM_KEY", "rotated-0001");
        project.run(subject + "\n" + PERG, "mode=replay").assertPassed();
        project.env.clear();
        project.run(subject + "\n" + PERG, "mode=replay").assertPassed();
    }

    @Test
    void aVariableThatIsOnlyNamedLikeAKeyStillChangesTheRecordingsKey() {
        String suite = MODEL + "baseUrl: 'URL', body: {variant: '${env:VARIANT_KEY}'}}\n" + PERG;
        project.env.put("VARIANT_KEY", "first");
        project.run(suite).assertPassed();

        project.env.put("VARIANT_KEY", "second");

        assertThat(project.run(suite, "mode=replay").verdict()).isEqualTo(Verdict.ERROR);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "subject: {provider: openai, model: m, apiKeyEnv: '${env:LLM_KEY}'}",
                "subject: {provider: openai, model: m, apiKeyEnv: canary-7731}",
                "subject: {provider: openai, model: m, apiKey: canary-7731}",
                "subject: {provider: '${env:LLM_KEY}'}",
                "subject: {provider: openai, model: m, baseUrl: '${env:LLM_KEY}'}",
                "subject: {provider: openai, model: m, retries: '${env:LLM_KEY}'}",
                "subject: {provider: openai, headers: {Authorization: \"Bearer canary-7731}}"
            })
    void anErrorInASuiteFileDoesNotRepeatAKey(String subject) {
        project.env.put("LLM_KEY", CANARY);

        assertThatThrownBy(() -> project.run(subject + "\n" + PERG))
                .isInstanceOf(PersonaUnitException.class)
                .satisfies(e -> assertThat(Throwables.getStackTrace(e)).doesNotContain(CANARY));
    }
}
