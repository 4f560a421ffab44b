package dev.personaunit.llm;

import static dev.personaunit.llm.Calls.HELLO;
import static dev.personaunit.llm.Calls.failureOf;
import static dev.personaunit.llm.Calls.json;
import static dev.personaunit.llm.FakeModelServer.busy;
import static dev.personaunit.llm.FakeModelServer.response;
import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.llm.FakeModelServer.Response;
import dev.personaunit.llm.LlmReply.Finish;
import dev.personaunit.llm.internal.Remote;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What every provider must do, in its own words. */
@ParameterizedClass
@MethodSource("providers")
class WireContractTest {
    private static final String SCHEMA = "{'type':'object'}";
    private static final LlmRequest CHAT = LlmRequest.of(
                    Message.system("Be brief."), Message.user("Hi"), Message.assistant("Yes?"), Message.user("Olá 🍵"))
            .withJsonSchema(SCHEMA.replace('\'', '"'));

    /** {@code reply} takes the text and the stop reason, and reports 12 tokens in and 7 out, with some reasoning. */
    record Format(String request, String reply, String complete, String cutOff, String refused, String badKey) {}

    record Api(String name, Supplier<LlmBuilder> builder, String target, String keyHeader, String key, Format format) {
        @Override
        public String toString() {
            return name;
        }
    }

    @AutoClose
    final FakeModelServer server = new FakeModelServer();

    private final Api api;
    private final Format format;

    WireContractTest(Api api) {
        this.api = api;
        this.format = api.format();
    }

    static List<Api> providers() {
        Format anthropic = new Format(
                """
                {'model':'m','max_tokens':50,'temperature':0.0,'system':'Be brief.',
                 'messages':[{'role':'user','content':'Hi'},{'role':'assistant','content':'Yes?'},
                             {'role':'user','content':'Olá 🍵'}],
                 'output_config':{'format':{'type':'json_schema','schema':{'type':'object'}}}}""",
                """
                {'content':[{'type':'thinking','thinking':'hmm'},{'type':'text','text':'%s'},{'type':'text','text':''}],
                 'stop_reason':'%s','usage':{'input_tokens':2,'cache_read_input_tokens':4,
                                             'cache_creation_input_tokens':6,'output_tokens':7}}""",
                "end_turn",
                "max_tokens",
                "refusal",
                "{'type':'error','error':{'type':'authentication_error','message':'invalid key'}}");
        Format gemini = new Format(
                """
                {'systemInstruction':{'parts':[{'text':'Be brief.'}]},
                 'contents':[{'role':'user','parts':[{'text':'Hi'}]},{'role':'model','parts':[{'text':'Yes?'}]},
                             {'role':'user','parts':[{'text':'Olá 🍵'}]}],
                 'generationConfig':{'temperature':0.0,'maxOutputTokens':50,'responseMimeType':'application/json',
                                     'responseJsonSchema':{'type':'object'}}}""",
                """
                {'candidates':[{'content':{'parts':[{'text':'hmm','thought':true},{'text':'%s'}]},'finishReason':'%s'}],
                 'usageMetadata':{'promptTokenCount':12,'candidatesTokenCount':3,'thoughtsTokenCount':4}}""",
                "STOP",
                "MAX_TOKENS",
                "SAFETY",
                "[{'error':{'code':401,'message':'invalid key','status':'UNAUTHENTICATED'}}]");
        Format compatible = chatCompletions("max_tokens");
        Format azure = chatCompletions("max_completion_tokens");
        return List.of(
                new Api(
                        "openai",
                        () -> Llm.openAi("m"),
                        "/chat/completions",
                        "Authorization",
                        "Bearer k-123",
                        compatible),
                new Api(
                        "ollama",
                        () -> Llm.ollama("m"),
                        "/v1/chat/completions",
                        "Authorization",
                        "Bearer k-123",
                        compatible),
                new Api("azure v1", () -> Llm.azure("m"), "/openai/v1/chat/completions", "api-key", "k-123", azure),
                new Api(
                        "azure deployments",
                        () -> Llm.azure("m").apiVersion("2024-10-21"),
                        "/openai/deployments/m/chat/completions?api-version=2024-10-21",
                        "api-key",
                        "k-123",
                        azure),
                new Api("anthropic", () -> Llm.anthropic("m"), "/v1/messages", "x-api-key", "k-123", anthropic),
                new Api(
                        "gemini",
                        () -> Llm.gemini("m"),
                        "/v1beta/models/m:generateContent",
                        "x-goog-api-key",
                        "k-123",
                        gemini));
    }

    private static Format chatCompletions(String capName) {
        return new Format(
                """
                {'model':'m','temperature':0.0,'CAP':50,
                 'messages':[{'role':'system','content':'Be brief.'},{'role':'user','content':'Hi'},
                             {'role':'assistant','content':'Yes?'},{'role':'user','content':'Olá 🍵'}],
                 'response_format':{'type':'json_schema',
                                    'json_schema':{'name':'reply','strict':true,'schema':{'type':'object'}}}}""".replace("CAP", capName),
                """
                {'choices':[{'message':{'content':'%s','reasoning_content':'hmm','refusal':null},'finish_reason':'%s'}],
                 'usage':{'prompt_tokens':12,'completion_tokens':7},'error':null}""",
                "stop",
                "length",
                "content_filter",
                "{'error':{'message':'invalid key','code':'invalid_api_key'}}");
    }

    private LlmBuilder builder() {
        return server.at(api.builder().get()).apiKey("k-123").maxTokens(50);
    }

    private Response reply(String text, String reason) {
        return response(200, format.reply().formatted(text, reason));
    }

    @Test
    void sendsTheDocumentedRequest() {
        server.answer(reply("ok", format.complete()));

        builder().header("X-Team", "search").build().reply(CHAT);

        assertThat(server.requests.get(0).method()).isEqualTo("POST");
        assertThat(server.requests.get(0).target()).isEqualTo(api.target());
        assertThat(server.requests.get(0).header(api.keyHeader())).isEqualTo(api.key());
        assertThat(server.requests.get(0).header("X-Team")).isEqualTo("search");
        assertThat(server.requests.get(0).header("Content-Type")).isEqualTo("application/json");
        assertThat(server.requests.get(0).header("anthropic-version"))
                .isEqualTo(api.name().equals("anthropic") ? "2023-06-01" : null);
        assertThat(server.requests.get(0).json()).isEqualTo(json(format.request()));
    }

    @Test
    void leavesOutWhatIsSwitchedOff() {
        server.answer(reply("ok", format.complete()));

        builder().noTemperature().structuredOutput(false).build().reply(CHAT);

        assertThat(server.requests.get(0).json().toString()).doesNotContain("temperature", "object");
    }

    @Test
    void readsTheAnswerAndUsageWithoutReasoning() {
        server.answer(reply("Chá 🍵", format.complete()));
        Llm llm = builder().build();

        assertThat(llm.reply(HELLO))
                .extracting(LlmReply::text, LlmReply::finish, LlmReply::inputTokens, LlmReply::outputTokens)
                .containsExactly("Chá 🍵", Finish.COMPLETE, 12L, 7L);
        assertThat(llm).isInstanceOf(Remote.class).extracting(Llm::name).isEqualTo("m");
    }

    @Test
    void marksCutOffAndRefusedReplies() {
        server.answer(reply("The ans", format.cutOff()), reply("", format.refused()));
        Llm llm = builder().build();

        assertThat(llm.reply(HELLO))
                .extracting(LlmReply::text, LlmReply::finish)
                .containsExactly("The ans", Finish.CUT_OFF);
        assertThat(llm.reply(HELLO))
                .extracting(LlmReply::text, LlmReply::finish)
                .containsExactly("", Finish.REFUSED);
    }

    @Test
    void anEmptyReplyIsAnErrorOfThatCall() {
        server.answer(reply(" ", format.complete()), reply("", format.cutOff()), reply("Let me look", "tool_calls"));
        Llm llm = builder().build();

        assertThat(failureOf(llm)).hasMessageContaining("empty").returns(false, LlmException::isFatal);
        assertThat(failureOf(llm)).hasMessageContaining("Raise maxTokens");
        assertThat(failureOf(llm)).hasMessageContaining("stopped before its answer");
        assertThat(server.requests).hasSize(3);
    }

    @Test
    void aBadKeyIsFatalAndNotRetried() {
        server.answer(response(401, format.badKey()));

        assertThat(failureOf(builder().build()))
                .hasMessageContainingAll("HTTP 401: invalid key", "The key came from apiKey")
                .returns(true, LlmException::isFatal);
        assertThat(server.requests).hasSize(1);
    }

    @Test
    void retriesAnOverloadedServerAndAnErrorInsideHttp200() {
        server.answer(busy(529), busy(200), reply("ok", format.complete()));

        assertThat(builder().build().reply(HELLO).text()).isEqualTo("ok");
        assertThat(server.requests).hasSize(3);
    }

    @Test
    void anotherApisResponseIsNoAnswer() {
        server.answer(response(200, "{'status':'up'}"));

        assertThat(failureOf(builder().build())).hasMessageContainingAll("holds no reply", "baseUrl");
    }

    @Test
    void dropsARejectedTemperatureOnceAndForAll() {
        server.answer(
                response(400, "{'error':{'message':'`temperature` is deprecated for this model.'}}"),
                reply("ok", format.complete()));
        Llm llm = builder().retries(0).build();

        llm.reply(HELLO);
        llm.reply(HELLO);

        assertThat(server.requests)
                .map(request -> request.body().contains("temperature"))
                .containsExactly(true, false, false);
        assertThat(llm.fingerprint()).isEqualTo(builder().build().fingerprint());
    }
}
