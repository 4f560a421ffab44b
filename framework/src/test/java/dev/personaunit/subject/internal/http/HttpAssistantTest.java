package dev.personaunit.subject.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.llm.FakeModelServer;
import dev.personaunit.llm.FakeModelServer.Delivery;
import dev.personaunit.llm.FakeModelServer.Request;
import dev.personaunit.llm.FakeModelServer.Response;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.internal.Remote;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.Conversation;
import dev.personaunit.subject.MemoryAssistant;
import dev.personaunit.subject.User;
import dev.personaunit.subject.internal.http.HttpAssistant.Call;
import dev.personaunit.subject.internal.http.HttpAssistant.Config;
import dev.personaunit.subject.internal.http.HttpAssistant.Settle;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpAssistantTest {
    private static final User USER = User.of("u 1/x", List.of("I say \"{{facts}}\" $1", "Be brief"), List.of());
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final Queue<Response> responses = new ConcurrentLinkedQueue<>();

    @AutoClose
    private final FakeModelServer server = new FakeModelServer(request -> responses.remove());

    @Test
    void fillsPlaceholdersOnceAndKeepsValuesAsText() throws Exception {
        List<Object> body = List.of("{{preferences}}", "{{facts}}", "P: {{ preferences }}", Map.of("n", 1));
        Assistant bot = bot(new Call("post", url("/{{userId}}?q={{message}}"), body, "/a/0", null));
        answer(200, "{\"a\":[\"Hi\"]}");

        assertThat(bot.reply(USER, "a&b=é")).isEqualTo("Hi");
        assertThat(bot).isInstanceOf(Remote.class).isNotInstanceOf(MemoryAssistant.class);
        Request request = server.requests.get(0);
        assertThat(request.target()).isEqualTo("/u%201%2Fx?q=a%26b%3D%C3%A9");
        assertThat(request.body())
                .isEqualTo(
                        "[['I say \\'{{facts}}\\' $1','Be brief'],[],'P: I say \\'{{facts}}\\' $1\\nBe brief',{'n':1}]"
                                .replace('\'', '"'));
    }

    @Test
    void setUpAndTearDownSurroundAConversation() throws Exception {
        answer(204, "");
        answer(200, "Hi");
        answer(200, "{\"all\":[\"vegan\"]}");
        answer(200, "{\"all\":[{}]}");
        answer(204, "");

        Conversation conversation = stateful().open(USER);
        assertThat(conversation.send("Hello")).isEqualTo("Hi");
        assertThat(conversation.memories()).containsExactly("vegan");
        assertThatThrownBy(conversation::memories).hasMessageContaining("no array of strings at /all");
        conversation.close();
        assertThat(methods()).containsExactly("PUT", "POST", "GET", "GET", "DELETE");
    }

    @Test
    void aFailedSetUpIsTornDownAndItsErrorKept() throws Exception {
        answer(400, "bad profile");
        answer(400, "no such user");

        assertThatThrownBy(() -> stateful().reply(USER, "Hello")).hasMessageContaining("bad profile");
        assertThat(methods()).containsExactly("PUT", "DELETE");
    }

    @Test
    void anInterruptedConversationIsTornDown() throws Exception {
        answer(204, "");
        answer(204, "");
        Conversation conversation = stateful().open(USER);

        Thread.currentThread().interrupt();
        conversation.close();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(methods()).containsExactly("PUT", "DELETE");
    }

    @Test
    void aTurnIsSentAgainOnlyIfItWasTurnedAway() throws Exception {
        answer(204, "");
        responses.add(new Response(429, "").withHeader("Retry-After", "0"));
        answer(503, "busy");
        answer(500, "half done");
        answer(204, "");

        assertThatThrownBy(() -> stateful().reply(USER, "Hello")).hasMessageContaining("half done");
        assertThat(methods()).containsExactly("PUT", "POST", "POST", "POST", "DELETE");
    }

    @Test
    void aTurnIsNotSentAgainAfterABrokenConnection() throws Exception {
        answer(204, "");
        responses.add(new Response(200, "").with(Delivery.HANG_UP_BEFORE));
        answer(204, "");

        assertThatThrownBy(() -> stateful().reply(USER, "Hello")).hasMessageContaining("connection broke");
        assertThat(methods()).containsExactly("PUT", "POST", "DELETE");
    }

    @Test
    void aProductWithoutUsersIsRetried() throws Exception {
        answer(500, "oops");
        answer(200, "Hi");
        Config config = new Config(chat(null, null), null, null, null, Settle.AT_ONCE, Map.of(), TIMEOUT, 1);

        assertThat(HttpAssistant.create(config).reply(USER, "Hello")).isEqualTo("Hi");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            /t; ; : hi||data: {"t":"a "}||data: {"usage":1}||data: {"t":null}||data:{"t":"b"}||data: [DONE]; a b
            /t; ; data: {"t":|data: "a b"}||event: done||; a b
              ; ; data: I am||data:  ||data: done||data: !||data: done||; I am done!
            /t; end; data: {"t":"a"}||event: end|data: {"t":"a"}||; a
            """)
    void joinsTheEventsOfAFinishedStream(String pointer, String done, String lines, String reply) throws Exception {
        stream(lines);
        assertThat(bot(chat(pointer, done)).reply(USER, "Hello")).isEqualTo(reply);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            /t; ; data: {"t":"a"}||; without [DONE]
              ; ; data: a||data: done; without [DONE]
              ; end; data: a||data: [DONE]||; without the event end
            /t; ; data: {"t":"a"}||event: error|data: boom||data: [DONE]||; boom
            /t; ; data: {"t":"a"}||data: {"error":{"m":"boom"}}||data: [DONE]||; boom
            /t; ; data: {"t":"a"}||data: {"type":"error","errorText":"boom"}||data: [DONE]||; boom
            /t; ; data: {"t":"a"}||data: {"type":"RUN_ERROR","message":"boom"}||data: [DONE]||; boom
              ; ; data: a||data: {"event":"error","message":"boom"}||data: [DONE]||; boom
            /t; ; data: {"t":"a"}||data: {"t":"b||data: [DONE]||; not JSON
            /t; ; data: {"u":"a"}||data: [DONE]||; no text at /t
            """)
    void anyOtherStreamIsAnError(String pointer, String done, String lines, String words) {
        stream(lines);
        assertThatThrownBy(() -> bot(chat(pointer, done)).reply(USER, "Hello"))
                .isInstanceOf(LlmException.class)
                .hasMessageContaining(words);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"message\":\"boom\"}", "\"boom\"", "true", "502", "[\"boom\"]"})
    void anErrorBesideTheTextIsNoAnswer(String error) {
        for (String pointer : new String[] {"/t", null}) {
            answer(200, "{\"t\":\"Sorry.\",\"error\":" + error + "}");

            assertThatThrownBy(() -> bot(chat(pointer, null)).reply(USER, "Hello"))
                    .isInstanceOf(LlmException.class)
                    .hasMessageContainingAll("reports an error", error);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "false", "0", "\"\"", "{}", "[]", "{\"code\":0,\"message\":\"\"}"})
    void anEmptyErrorIsNone(String error) throws Exception {
        answer(200, "{\"t\":\"Hi\",\"error\":" + error + "}");

        assertThat(bot(chat("/t", null)).reply(USER, "Hello")).isEqualTo("Hi");
    }

    @Test
    void aSetUpThatReportsAnErrorHasFailed() {
        answer(200, "{\"error\":\"profile not saved\"}");
        Call setUp = new Call("PUT", url("/profile"), "{{preferences}}", null, null);
        Config config = new Config(chat(null, null), setUp, null, null, Settle.AT_ONCE, Map.of(), TIMEOUT, 0);

        assertThatThrownBy(() -> HttpAssistant.create(config).reply(USER, "Hello"))
                .hasMessageContaining("profile not saved");
    }

    @Test
    void secretsAndTheHostStayOutOfErrorsAndTheDescription() {
        Config config = withSecret(url(""), "canary-7731", 5);
        answer(401, "bad: canary-7731-h canary-7731-q canary-7731-b");

        assertThatThrownBy(() -> HttpAssistant.create(config).reply(USER, "Hello"))
                .hasMessageContaining("HTTP 401")
                .hasMessageNotContaining("canary");
        assertThat(config + " " + config.chat()).doesNotContain("canary");
        assertThat(config.describe(Map.of()).text())
                .isEqualTo(withSecret("http://127.0.0.1", "other", 5)
                        .describe(Map.of())
                        .text())
                .isNotEqualTo(
                        withSecret(url(""), "canary-7731", 6).describe(Map.of()).text());
        assertThat(List.of("message", "userId", "facts"))
                .filteredOn(config::uses)
                .containsExactly("message", "userId");
    }

    @Test
    void refusesACallThatCannotBeSentAsWritten() {
        Map.of(
                        new Call("POST", url("/"), Map.of("a", List.of("{{mesage}}")), null, null),
                        "{{mesage}}",
                        new Call("GET", url("/"), "{{message}}", null, null),
                        "GET",
                        new Call("SEND", url("/"), null, null, null),
                        "method must be",
                        new Call("GET", "http://{{message}}/", null, null, null),
                        "url must look like",
                        chat("answer.text", null),
                        "JSON Pointer")
                .forEach((call, words) -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> bot(call))
                        .withMessageContaining(words));
    }

    private static Config withSecret(String origin, String secret, int maxTokens) {
        Map<String, Object> body = Map.of("text", "{{message}}", "api_key", secret + "-b", "max_tokens", maxTokens);
        Call chat = new Call("POST", origin + "/chat?key=" + secret + "-q", body, null, null);
        return new Config(
                chat,
                null,
                null,
                null,
                Settle.AT_ONCE,
                Map.of("X-Api-Key", secret + "-h", "X-User", "{{userId}}"),
                TIMEOUT,
                0);
    }

    private MemoryAssistant stateful() {
        String user = url("/users/{{userId}}");
        return (MemoryAssistant) HttpAssistant.create(new Config(
                new Call("POST", user, "{{message}}", null, null),
                new Call("PUT", user, "{{preferences}}", null, null),
                new Call("DELETE", user, null, null, null),
                new Call("GET", user, null, "/all", null),
                Settle.AT_ONCE,
                Map.of(),
                TIMEOUT,
                5));
    }

    private static Assistant bot(Call chat) {
        return HttpAssistant.create(new Config(chat, null, null, null, Settle.AT_ONCE, Map.of(), TIMEOUT, 0));
    }

    private Call chat(String pointer, String done) {
        return new Call("POST", url("/chat"), "{{message}}", pointer, done);
    }

    private String url(String path) {
        return server.url() + path;
    }

    private void answer(int status, String body) {
        responses.add(new Response(status, body));
    }

    private void stream(String lines) {
        responses.add(new Response(200, lines.replace("|", "\r\n")).withHeader("Content-Type", "text/event-stream"));
    }

    private List<String> methods() {
        return server.requests.stream().map(Request::method).toList();
    }
}
