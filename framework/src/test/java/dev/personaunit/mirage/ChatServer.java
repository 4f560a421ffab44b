package dev.personaunit.mirage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.Llm;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;

/** An OpenAI-compatible server on loopback, which answers from the model's name and the messages' text. */
public final class ChatServer implements AutoCloseable {
    private final List<String> bodies = Collections.synchronizedList(new ArrayList<>());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    public ChatServer(BiFunction<String, String, String> model) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.setExecutor(threads);
        server.createContext("/v1/chat/completions", exchange -> {
            try (exchange) {
                String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                bodies.add(body);
                JsonNode request = Json.MAPPER.readTree(body);
                String text = model.apply(
                        request.path("model").asText(),
                        String.join("\n\n", request.path("messages").findValuesAsText("content")));
                byte[] reply = Json.compact(Map.of(
                                "choices",
                                List.of(Map.of("message", Map.of("content", text), "finish_reason", "stop"))))
                        .getBytes(UTF_8);
                // On a kept connection, this server's two writes would each wait out a delayed acknowledgement.
                exchange.getResponseHeaders().add("Connection", "close");
                exchange.sendResponseHeaders(200, reply.length);
                exchange.getResponseBody().write(reply);
            }
        });
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    public Llm model(String name) {
        return Llm.openAi(name).baseUrl(url()).build();
    }

    public List<String> bodies() {
        return List.copyOf(bodies);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
