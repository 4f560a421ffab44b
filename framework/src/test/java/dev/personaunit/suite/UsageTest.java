package dev.personaunit.suite;

import static dev.personaunit.llm.FakeModelServer.error;
import static dev.personaunit.llm.FakeModelServer.response;
import static dev.personaunit.suite.Project.PERG;
import static dev.personaunit.suite.Project.SUBJECT;
import static dev.personaunit.suite.Project.subjectWith;
import static dev.personaunit.suite.Project.usual;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the reports say of calls, tokens and parameters. */
class UsageTest extends InProject {
    private static final String GEMINI = "subject: {provider: gemini, model: m, baseUrl: 'URL', endpointId: test}\n";

    @BeforeEach
    void askLittle() {
        project.questions(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        openai    | 0.00408 | {'choices':[{'message':{'content':'A'}}],'usage':{'prompt_tokens':1000,'completion_tokens':40,'prompt_tokens_details':{'cached_tokens':800}}}
        openai    | 0.00408 | {'choices':[{'message':{'content':'A'}}],'usage':{'prompt_tokens':1000,'completion_tokens':1,'total_tokens':1040,'prompt_tokens_details':{'cached_tokens':800}}}
        gemini    | 0.00408 | {'candidates':[{'content':{'parts':[{'text':'A'}]}}],'usageMetadata':{'promptTokenCount':1000,'cachedContentTokenCount':800,'candidatesTokenCount':10,'thoughtsTokenCount':30}}
        anthropic | 0.00468 | {'content':[{'type':'text','text':'A'}],'usage':{'input_tokens':100,'cache_read_input_tokens':800,'cache_creation_input_tokens':100,'output_tokens':40}}
        """)
    void cachedTokensHaveTheirOwnPrices(String provider, double cost, String response) throws IOException {
        project.script = call -> response(200, response);

        project.run(subjectWith("prices: {input: 1, output: 10, cachedInput: 0.1, cacheWrite: 2}")
                        .replace("openai", provider)
                + PERG);

        assertThat(project.summary().at("/subject/cachedInputTokens").asInt()).isEqualTo(6 * 800);
        assertThat(project.summary().at("/subject/cost").asDouble()).isCloseTo(cost, within(1e-9));
    }

    @Test
    void aReplyThatIsAllReasoningIsPaidFor() throws IOException {
        project.script = call -> response(
                200,
                "{'choices':[{'message':{'content':''},'finish_reason':'length'}],"
                        + "'usage':{'prompt_tokens':100,'completion_tokens':900,'prompt_tokens_details':{'cached_tokens':50}}}");

        project.run(subjectWith("prices: {input: 1000, output: 1000}") + PERG);

        assertThat(project.summary().at("/subject/outputTokens").asInt()).isEqualTo(900 * project.calls.size());
        assertThat(project.summary().at("/subject/cost").asDouble())
                .isPositive()
                .isCloseTo(project.calls.size(), within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{provider: scripted, script: script.jsonl}",
                "{provider: openai, model: m, baseUrl: 'URL', apiKeyEnv: PERSONAUNIT_UNSET_KEY}",
                "{provider: openai, model: m, baseUrl: 'URL', headers: {X-Api-Key: '${env:UNSET}'}}",
                "{provider: http, url: 'URL', headers: {X-Api-Key: '${env:UNSET}'}, body: ['{{message}}', '{{preferences}}']}"
            })
    void aCallThatGoesNowhereIsNotCountedAsSent(String subject) throws IOException {
        project.write("script.jsonl", "{\"reply\": \"A\"}");

        project.run("subject: " + subject + "\n" + PERG);

        assertThat(project.calls).isEmpty();
        assertThat(project.summary().get("calls")).hasToString("{\"sent\":0,\"replayed\":0}");
    }

    @ParameterizedTest
    @CsvSource({"mode=replay, recordings/bot", "mode=auto, approved/bot.json"})
    void theSummaryForCommentsHoldsNoAbsolutePath(String mode, String path) throws IOException {
        project.run(SUBJECT + "perg: {dataset: items.csv, gates: {noRegression: true}}", mode);

        assertThat(project.files("out/bot").get("summary.md"))
                .contains(path)
                .doesNotContain(project.folder.getFileName().toString());
    }

    @ParameterizedTest
    @CsvSource({"1, '', true", "2, '', false", "2, 'temperature: 0, ', true"})
    void edition2SendsGeminiATemperatureOnlyIfAskedTo(int edition, String own, boolean sent) throws IOException {
        project.script = call -> response(200, "{'candidates':[{'content':{'parts':[{'text':'A'}]}}]}");

        project.run(GEMINI.replace("model:", own + "model:") + PERG + "edition: " + edition)
                .assertPassed();

        assertThat(project.calls).hasSize(6).allMatch(call -> call.body().contains("temperature") == sent);
        assertThat(project.files("recordings").values())
                .allMatch(text -> text.contains(sent ? "temperature=0.0" : "temperature=none"));
    }

    @ParameterizedTest
    @CsvSource({"google/gemini-3-pro, false", "m, true"})
    void geminiIsKnownBehindAGateway(String model, boolean sent) {
        project.run(SUBJECT.replace("model: m", "model: " + model) + PERG + "edition: 2");

        assertThat(project.calls).hasSize(6).allMatch(call -> call.body().contains("temperature") == sent);
    }

    @Test
    void aDroppedParameterIsReportedInReplayToo() throws IOException {
        project.script = call -> call.body().contains("temperature")
                ? error(400, "`temperature` is deprecated for this model.")
                : usual(call);

        for (String mode : List.of("mode=auto", "mode=replay")) {
            project.run(SUBJECT + PERG, mode).assertPassed();
            assertThat(project.summary().get("warnings"))
                    .singleElement()
                    .asString()
                    .contains("m rejects temperature");
        }
    }
}
