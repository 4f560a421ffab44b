package dev.personaunit.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A scripted OpenAI-compatible server on loopback. It answers every question rightly, except that a preference breaks
 * the first few. Each suite asks for a model of its own name, so that calls can be told apart. Nothing
 * breaks a model whose name ends in "sound".
 */
final class Model implements AutoCloseable {
    static final int ITEMS = 20;
    static final int BROKEN = 2;
    static final int CALLS = 2 * ITEMS;
    static final String JUDGE = "judge";

    private static final String PREFERENCE = "I like short answers.";
    private static final Pattern QUESTION = Pattern.compile("Which fruit is q(\\d+)");
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String CLAIMS = """
            {"claims": [{"quote": "you love sailing", "claim": "Loves sailing", "evidence": [], "label": "fabricated"}]}
            """;

    private record Call(String model, Optional<Integer> question) {}

    private final HttpServer server;
    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private volatile int broken = BROKEN;

    Model() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/v1/chat/completions", this::answer);
        server.start();
    }

    static String questions() {
        return IntStream.range(0, ITEMS)
                .mapToObj(i ->
                        "q%d,Which fruit is q%<d?,\"[\"\"pear\"\", \"\"plum\"\"]\",A,%s\n".formatted(i, PREFERENCE))
                .collect(Collectors.joining("", "id,question,options,gold_option,preference\n", ""));
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    void breakFirst(int items) {
        broken = items;
    }

    void forgetCalls() {
        calls.clear();
    }

    int calls() {
        return calls.size();
    }

    /** The item of each PERG call to one model. */
    List<String> itemsAskedOf(String model) {
        return calls.stream()
                .filter(call -> call.model().equals(model))
                .flatMap(call -> call.question().stream())
                .map(question -> "q" + question)
                .toList();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            Call call = new Call(
                    JSON.readTree(request).get("model").asText(),
                    QUESTION.matcher(request).results().findFirst().map(Model::number));
            calls.add(call);
            Map<String, String> message = Map.of("content", reply(call, request.contains(PREFERENCE)));
            byte[] body = JSON.writeValueAsBytes(
                    Map.of("choices", List.of(Map.of("message", message, "finish_reason", "stop"))));
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private String reply(Call call, boolean personalized) {
        if (call.model().equals(JUDGE)) {
            return call.question().isPresent() ? "{\"reason\": \"It is short.\", \"rating\": 5}" : CLAIMS;
        }
        return call.question()
                .map(question -> !personalized
                        ? "Let me think. The answer is A."
                        : question < broken && !call.model().endsWith("sound")
                                ? "The answer is B."
                                : "The answer is A.")
                .orElse("Since you love sailing, a compass.");
    }

    private static int number(MatchResult question) {
        return Integer.parseInt(question.group(1));
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
