package dev.personaunit.llm;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.internal.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A loopback server for one test, and threads to call it from. JSON in tests is written with single quotes. */
final class MockProvider implements BeforeEachCallback, AfterEachCallback {
    static final LlmRequest HELLO = LlmRequest.of(Message.user("Hello"));

    interface Script {
        /** Requests are numbered from 0. */
        MockResponse.Builder answer(int number, RecordedRequest request) throws InterruptedException;
    }

    final List<RecordedRequest> requests = new CopyOnWriteArrayList<>();
    final ExecutorService threads = Executors.newCachedThreadPool();
    private final MockWebServer server = new MockWebServer();

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        server.start(InetAddress.getLoopbackAddress(), 0);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        threads.shutdownNow();
        server.close();
    }

    void script(Script script) {
        AtomicInteger count = new AtomicInteger();
        server.setDispatcher(new Dispatcher() {
            @Override
            public MockResponse dispatch(RecordedRequest request) throws InterruptedException {
                requests.add(request);
                return script.answer(count.getAndIncrement(), request).build();
            }
        });
    }

    /** Answers in this order, and repeats the last. */
    void answer(MockResponse.Builder... responses) {
        script((number, request) -> responses[Math.min(number, responses.length - 1)]);
    }

    String url() {
        return "http://127.0.0.1:" + server.getPort();
    }

    LlmBuilder at(LlmBuilder builder) {
        return builder.environment(Map.of()).baseUrl(url());
    }

    LlmBuilder openAi() {
        return at(Llm.openAi("m"));
    }

    JsonNode body(int number) {
        return tree(requests.get(number).getBody().utf8());
    }

    String header(int number, String name) {
        return requests.get(number).getHeaders().get(name);
    }

    List<Future<LlmReply>> callAtOnce(Llm llm, int calls) {
        return IntStream.range(0, calls)
                .mapToObj(i -> threads.submit(() -> llm.reply(HELLO)))
                .toList();
    }

    static LlmException failureOf(Llm llm) {
        return catchThrowableOfType(LlmException.class, () -> llm.reply(HELLO));
    }

    static MockResponse.Builder response(int status, String json) {
        return new MockResponse.Builder().code(status).body(json.replace('\'', '"'));
    }

    static MockResponse.Builder completion(String text) {
        return completion(text, "stop");
    }

    static MockResponse.Builder completion(String text, String finishReason) {
        return new MockResponse.Builder()
                .body(Json.compact(Map.of(
                        "choices",
                        List.of(Map.of("message", Map.of("content", text), "finish_reason", finishReason)))));
    }

    /** An error that is retried at once, so that tests do not wait. */
    static MockResponse.Builder busy(int status) {
        return response(status, "{'error':{'message':'busy'}}").addHeader("retry-after-ms", "1");
    }

    /** Headers, and then spaces for longer than any test lasts. */
    static MockResponse.Builder trickle() {
        return new MockResponse.Builder().body(" ".repeat(20_000)).throttleBody(1, 20, TimeUnit.MILLISECONDS);
    }

    static JsonNode json(String singleQuoted) {
        return tree(singleQuoted.replace('\'', '"'));
    }

    private static JsonNode tree(String text) {
        try {
            return Json.MAPPER.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
