package dev.personaunit.llm;

import static dev.personaunit.llm.Calls.HELLO;
import static dev.personaunit.llm.Calls.failureOf;
import static dev.personaunit.llm.FakeModelServer.completion;
import static dev.personaunit.llm.FakeModelServer.response;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeysTest {
    private static final String CANARY = "canary-7731";
    private static final Map<String, String> ALL_KEYS =
            Map.of("OPENAI_API_KEY", CANARY, "ANTHROPIC_API_KEY", CANARY, "GEMINI_API_KEY", CANARY);

    @AutoClose
    final FakeModelServer server = new FakeModelServer();

    private static String trace(Throwable failure) {
        StringWriter text = new StringWriter();
        failure.printStackTrace(new PrintWriter(text));
        return text.toString();
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 400, 401, 429, 500})
    void anEchoedSecretAppearsInNoError(int status) {
        server.script(
                request -> response(status, request.target() + request.headers().entrySet() + request.body()));
        String withUser = server.url().replace("//", "//me:" + CANARY + "@");
        List<LlmBuilder> builders = List.of(
                server.openAi().apiKey(CANARY),
                server.openAi().apiKeyEnv("K").environment(Map.of("K", CANARY + "\n")),
                server.openAi().header("X-Odd-Name", CANARY),
                server.openAi().baseUrl(server.url() + "/v1?key=" + CANARY),
                server.openAi().baseUrl(server.url() + "/v1?odd=" + CANARY + "%2F%3D"),
                server.openAi().baseUrl(withUser),
                server.openAi().bodyField("api_key", CANARY));

        for (LlmBuilder builder : builders) {
            Llm llm = builder.retries(0).build();
            assertThat(trace(failureOf(llm)) + llm + llm.fingerprint())
                    .contains("***")
                    .doesNotContain("canary", "bWU6Y2Fu");
        }
    }

    @Test
    void aSecretIsHiddenEvenWhereTheQuoteIsCut() {
        server.answer(response(401, "x".repeat(392) + CANARY + "y".repeat(100)));

        assertThat(failureOf(server.openAi().apiKey(CANARY).build()))
                .hasMessageContaining("x***y")
                .hasMessageNotContaining("canary");
    }

    @Test
    void aMissingKeyIsFatalAtTheFirstCallAndCanBeCured() {
        server.answer(completion("ok"));
        Map<String, String> variables = new HashMap<>(Map.of("LLM_KEY", " "));
        Llm llm = server.openAi().apiKeyEnv("LLM_KEY").environment(variables).build();

        assertThat(failureOf(llm)).hasMessageContaining("LLM_KEY is not set").returns(true, LlmException::isFatal);
        assertThat(server.requests).isEmpty();

        variables.put("LLM_KEY", "k-123");
        assertThat(llm.reply(HELLO).text()).isEqualTo("ok");
    }

    @Test
    void aKeyThatNoHeaderCanCarryIsNotShown() {
        LlmException failure =
                failureOf(server.openAi().apiKey(CANARY + "\nmore").build());

        assertThat(trace(failure)).contains("line break").doesNotContain("canary");
    }

    @Test
    void aProvidersDefaultKeyIsNotSentToAnotherHost() {
        server.answer(response(401, "who?"));

        for (LlmBuilder builder : List.of(Llm.openAi("m"), Llm.anthropic("m"), Llm.gemini("m"), Llm.ollama("m"))) {
            assertThat(failureOf(server.at(builder).environment(ALL_KEYS).build()))
                    .hasMessageContaining("No key was sent");
        }
        assertThat(server.requests)
                .hasSize(4)
                .noneMatch(request -> request.headers().entrySet().toString().contains(CANARY));
    }

    @Test
    void theDefaultKeyFollowsTheProvidersOwnUrlVariableAndAzure() {
        server.answer(completion("ok"));
        Map<String, String> variables =
                Map.of("OPENAI_BASE_URL", server.url(), "OPENAI_API_KEY", "k-1", "AZURE_OPENAI_API_KEY", "k-2");

        // The loopback proxy keeps the call on this machine, should the variable be ignored.
        Llm.openAi("m").environment(variables).proxy(server.url()).build().reply(HELLO);
        server.at(Llm.azure("m")).environment(variables).build().reply(HELLO);

        assertThat(server.requests.get(0).header("Authorization")).isEqualTo("Bearer k-1");
        assertThat(server.requests.get(1).header("api-key")).isEqualTo("k-2");
    }

    @Test
    void azureNeedsItsKeyUnlessAHeaderSignsIn() {
        server.answer(completion("ok"));

        assertThat(failureOf(server.at(Llm.azure("m")).build())).hasMessageContaining("AZURE_OPENAI_API_KEY");
        assertThat(server.at(Llm.azure("m"))
                        .header("Authorization", "Bearer t")
                        .build()
                        .reply(HELLO)
                        .text())
                .isEqualTo("ok");
    }

    @Test
    void followsNoRedirect() {
        server.answer(response(307, "").withHeader("Location", server.url() + "/moved?sig=hidden"));

        assertThat(failureOf(server.openAi().apiKey(CANARY).build()))
                .hasMessageContainingAll("Redirects are not followed", "/moved")
                .hasMessageNotContaining("hidden");
        assertThat(server.requests).hasSize(1);
    }

    @Test
    void signsInToAProxy() {
        server.script(request -> request.number() == 0 ? response(407, "") : completion("ok"));
        Llm llm = server.openAi()
                .proxy(server.url().replace("//", "//me:p%40ss@"))
                .build();

        assertThat(llm.reply(HELLO).text()).isEqualTo("ok");
        assertThat(server.requests.get(1).target()).isEqualTo(server.url() + "/chat/completions");
        assertThat(server.requests.get(1).header("Proxy-Authorization")).isEqualTo("Basic bWU6cEBzcw==");
    }
}
