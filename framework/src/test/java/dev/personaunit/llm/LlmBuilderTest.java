package dev.personaunit.llm;

import static dev.personaunit.llm.Calls.HELLO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.llm.internal.ProviderModel;
import dev.personaunit.llm.internal.Remote;
import dev.personaunit.llm.internal.provider.Provider;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Builds models and calls none. */
class LlmBuilderTest {

    private static LlmBuilder local() {
        return Llm.openAi("m").baseUrl("http://localhost:1/v1");
    }

    private static String fingerprint(LlmBuilder builder) {
        return builder.environment(Map.of()).build().fingerprint().orElseThrow();
    }

    @Test
    void theFingerprintsTextIsAStoredFormat() {
        assertThat(fingerprint(Llm.openAi("m")))
                .isEqualTo("openai model=m endpoint=https://api.openai.com/v1/chat/completions temperature=0.0");
        assertThat(fingerprint(Llm.anthropic("m")
                        .endpointId("staging")
                        .noTemperature()
                        .structuredOutput(false)
                        .header("Anthropic-Beta", "x-1")
                        .bodyField("top_k", 5)
                        .bodyField("stop_sequences", List.of("\n"))))
                .isEqualTo("anthropic model=m endpointId=staging temperature=none maxTokens=8192 structuredOutput=false"
                        + " headers=anthropic-beta=x-1 body={\"stop_sequences\":[\"\\n\"],\"top_k\":5}");
    }

    @Test
    void allThatShapesAnAnswerChangesTheFingerprint() {
        assertThat(Stream.of(
                                local(),
                                Llm.ollama("m").baseUrl("http://localhost:1/v1"),
                                Llm.openAi("n").baseUrl("http://localhost:1/v1"),
                                local().baseUrl("http://localhost:2/v1"),
                                local().baseUrl("http://localhost:1/v1?variant=a"),
                                local().baseUrl("http://localhost:1/v1?variant=b"),
                                local().endpointId("a"),
                                local().temperature(0.5),
                                local().noTemperature(),
                                local().maxTokens(5),
                                local().seed(5),
                                local().structuredOutput(false),
                                local().header("X-Variant", "a"),
                                local().header("X-Variant", "b"),
                                local().bodyField("max_tokens", 1),
                                local().bodyField("max_tokens", null),
                                Llm.azure("m").endpointId("a"),
                                Llm.azure("m").endpointId("a").apiVersion("1"),
                                Llm.azure("m").baseUrl("http://localhost:1").apiVersion("1"),
                                Llm.azure("m").baseUrl("http://localhost:1").apiVersion("2"))
                        .map(LlmBuilderTest::fingerprint))
                .doesNotHaveDuplicates();
    }

    @Test
    void secretsLimitsAndSpellingDoNot() {
        assertThat(Stream.of(
                                local().apiKey("k-123"),
                                local().apiKeyEnv("OTHER"),
                                local().baseUrl("HTTP://me:pw@LocalHost:1/v1/?key=k-123"),
                                local().baseUrl("http://localhost:1/v1/chat/completions"),
                                local().header("X-Api-Key", "k")
                                        .header("X-Gate", "Bearer k")
                                        .header("X-Request-Id", "7"),
                                local().bodyField("api_key", "k-123"),
                                local().temperature(-0.0),
                                local().timeout(Duration.ofSeconds(1))
                                        .retries(1)
                                        .requestsPerMinute(1)
                                        .concurrency(1),
                                local().proxy("http://localhost:2"))
                        .map(LlmBuilderTest::fingerprint))
                .containsOnly(fingerprint(local()));
        assertThat(fingerprint(local().bodyField("a", 1).bodyField("b", 2)))
                .isEqualTo(fingerprint(local().bodyField("b", 2).bodyField("a", 1)));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
        OLLAMA,    http://my_ollama:11434/v1,    http://my_ollama:11434/v1/chat/completions
        ANTHROPIC, https://h:443/gateway/v1/,    https://h/gateway/v1/messages
        GEMINI,    http://[::1]:8/v1alpha,       http://[::1]:8/v1alpha/models/m:generateContent
        AZURE,     https://h/openai/v1/,         https://h/openai/v1/chat/completions
        AZURE,     https://h/openai/deployments/m/chat/completions?api-version=7, https://h/openai/deployments/m/chat/completions query=api-version=7
        """)
    void completesABaseUrlOfAnyLength(Provider provider, String baseUrl, String endpoint) {
        assertThat(fingerprint(new LlmBuilder(provider, "m").baseUrl(baseUrl))).contains("endpoint=" + endpoint + " ");
    }

    static Map<String, ThrowingCallable> badValues() {
        return Map.ofEntries(
                Map.entry("model must be", () -> Llm.openAi(" ")),
                Map.entry("baseUrl must look like", () -> local().baseUrl("localhost:1?key=canary")),
                Map.entry("never the key itself", () -> local().apiKeyEnv("sk-canary")),
                Map.entry("Use apiKeyEnv", () -> local().apiKey(null)),
                Map.entry("azure only", () -> local().apiVersion("1")),
                Map.entry("from 0 to 2", () -> local().temperature(Double.NaN)),
                Map.entry("from 0 to 1", () -> Llm.anthropic("m").temperature(1.5)),
                Map.entry("maxTokens must be", () -> local().maxTokens(0)),
                Map.entry("has no seed", () -> Llm.anthropic("m").seed(1)),
                Map.entry("line break", () -> local().header("X-Key", "canary\r\nHost: x")),
                Map.entry("value separately", () -> local().header("X-Key: canary", "")),
                Map.entry("cannot be named", () -> local().bodyField("messages", List.of())),
                Map.entry("read whole", () -> local().bodyField("stream", true)),
                Map.entry("holds a Duration", () -> local().bodyField("a", Map.of("b", Duration.ZERO))),
                Map.entry("proxy must look like", () -> local().proxy("ftp://me:canary@h")),
                Map.entry("timeout must be", () -> local().timeout(Duration.ZERO)),
                Map.entry("retries must be", () -> local().retries(-1)),
                Map.entry("requestsPerMinute must be", () -> local().requestsPerMinute(0)),
                Map.entry("concurrency must be", () -> local().concurrency(0)),
                Map.entry("AZURE_OPENAI_ENDPOINT", () -> fingerprint(Llm.azure("m"))));
    }

    @Test
    void aBadValueNamesItsCureButNoSecret() {
        badValues()
                .forEach((remedy, attempt) -> assertThatThrownBy(attempt, remedy)
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageContaining(remedy)
                        .hasMessageNotContaining("canary"));
    }

    @Test
    void aLambdaCanBeGivenAFingerprint() {
        Llm lambda = request -> LlmReply.of("ok");
        Llm named = lambda.withFingerprint("mine v1");

        assertThat(lambda.fingerprint()).isEmpty();
        assertThat(named.fingerprint()).contains("mine v1");
        assertThat(named).isNotInstanceOf(Remote.class).extracting(Llm::name).isEqualTo("mine v1");
        assertThat(named.reply(HELLO).text()).isEqualTo("ok");
    }

    @Test
    void aBuiltModelKeepsItsOwnFingerprintAndMarks() {
        Llm llm = local().build().withFingerprint("weights v2");

        assertThat(llm.fingerprint()).contains(fingerprint(local()) + " weights v2");
        assertThat(llm).isInstanceOf(Remote.class);
        assertThat(((ProviderModel) llm).passthrough()).isPresent();
    }

    @Test
    void buildingLoadsNoHttpClasses() throws Exception {
        URL[] withoutHttp = Stream.of(Llm.class, JsonNode.class, JsonFactory.class, JsonInclude.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        try (URLClassLoader loader = new URLClassLoader(withoutHttp, ClassLoader.getPlatformClassLoader())) {
            Object builder = loader.loadClass(Llm.class.getName())
                    .getMethod("ollama", String.class)
                    .invoke(null, "m");

            assertThat(builder.getClass().getMethod("build").invoke(builder))
                    .asString()
                    .startsWith("ollama model=m");
        }
    }
}
