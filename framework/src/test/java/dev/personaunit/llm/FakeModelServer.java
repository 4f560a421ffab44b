package dev.personaunit.llm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A loopback server that answers as a test tells it to, and keeps the requests. The Maven plugin's tests compile this
 * file too, and the speed benchmark runs it on the JDK alone, so it must serve without any library.
 */
public final class FakeModelServer implements AutoCloseable {
    public interface Script {
        Response answer(Request request) throws InterruptedException;
    }

    /** {@code number} is its index in {@link #requests}, and {@code port} tells the caller's connections apart. */
    public record Request(
            int number, int port, String method, String target, Map<String, List<String>> headers, String body) {
        public String header(String name) {
            return headers.containsKey(name) ? String.join(", ", headers.get(name)) : null;
        }

        public JsonNode json() {
            try {
                return Jackson.MAPPER.readTree(body);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        public String model() {
            return json().path("model").asText();
        }

        /** The text of all its messages. */
        public String text() {
            return String.join("\n\n", json().path("messages").findValuesAsText("content"));
        }
    }

    public record Response(int status, Map<String, String> headers, String body, Delivery delivery) {
        public Response(int status, String body) {
            this(status, Map.of(), body, Delivery.WHOLE);
        }

        public Response withHeader(String name, String value) {
            Map<String, String> all = new HashMap<>(headers);
            all.put(name, value);
            return new Response(status, all, body, delivery);
        }

        public Response with(Delivery other) {
            return new Response(status, headers, body, other);
        }
    }

    public enum Delivery {
        WHOLE,
        CHUNKED,
        TRICKLE,
        HANG_UP_BEFORE,
        HANG_UP_HALFWAY,
        HANG_UP_AFTER
    }

    /** Loaded only when a test deals in JSON. */
    private static final class Jackson {
        static final ObjectMapper MAPPER = new ObjectMapper();
    }

    /** In order of arrival. A test may clear it. */
    public final List<Request> requests = new CopyOnWriteArrayList<>();

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private volatile Script script;

    public FakeModelServer() {
        this(request -> error(400, "The test gave this server no answer."));
    }

    public FakeModelServer(Script script) {
        this.script = script;
        // Otherwise Nagle's algorithm adds 40 ms to each reply.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            server = HttpServer.create(
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 1024);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
    }

    public static Response completion(String text) {
        return completion(text, "stop");
    }

    public static Response completion(String text, String finishReason) {
        Map<String, Object> choice = Map.of("message", Map.of("content", text), "finish_reason", finishReason);
        return json(200, Map.of("choices", List.of(choice)));
    }

    public static Response error(int status, String message) {
        return json(status, Map.of("error", Map.of("message", message)));
    }

    /** An error that is retried at once, so that tests do not wait. */
    public static Response busy(int status) {
        return error(status, "busy").withHeader("retry-after-ms", "1");
    }

    /** Headers, and then spaces for longer than any test lasts. */
    public static Response trickle() {
        return new Response(200, " ".repeat(20_000)).with(Delivery.TRICKLE);
    }

    public static Response json(int status, Object body) {
        return new Response(status, Jackson.MAPPER.valueToTree(body).toString());
    }

    /** Single quotes in the body become double quotes. */
    public static Response response(int status, String body) {
        return new Response(status, body.replace('\'', '"'));
    }

    public void script(Script next) {
        script = next;
    }

    /** Answers in this order, and repeats the last. */
    public void answer(Response... responses) {
        AtomicInteger sent = new AtomicInteger();
        script(request -> responses[Math.min(sent.getAndIncrement(), responses.length - 1)]);
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Points a model at this server, and hides the machine's variables from it. */
    public LlmBuilder at(LlmBuilder builder) {
        return builder.environment(Map.of()).baseUrl(url());
    }

    public LlmBuilder openAi() {
        return at(Llm.openAi("m"));
    }

    public List<String> bodies() {
        return requests.stream().map(Request::body).toList();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    /** The JDK's server hangs up when this throws. */
    private void serve(HttpExchange exchange) throws IOException {
        try {
            Request request =
                    keep(exchange, new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            send(script.answer(request), exchange);
        } catch (InterruptedException closed) {
            throw new IOException(closed);
        } catch (RuntimeException | AssertionError inScript) {
            inScript.printStackTrace();
            throw new IOException(inScript);
        }
    }

    private synchronized Request keep(HttpExchange exchange, String body) {
        Request request = new Request(
                requests.size(),
                exchange.getRemoteAddress().getPort(),
                exchange.getRequestMethod(),
                exchange.getRequestURI().toString(),
                exchange.getRequestHeaders(),
                body);
        requests.add(request);
        return request;
    }

    private static void send(Response response, HttpExchange exchange) throws IOException, InterruptedException {
        Delivery delivery = response.delivery();
        if (delivery == Delivery.HANG_UP_BEFORE) {
            throw new IOException("Hung up");
        }
        byte[] body = response.body().getBytes(UTF_8);
        response.headers().forEach(exchange.getResponseHeaders()::add);
        // To the JDK's server, a length of 0 means chunks, and -1 no body.
        int length = body.length == 0 ? -1 : body.length;
        exchange.sendResponseHeaders(response.status(), delivery == Delivery.CHUNKED ? 0 : length);
        OutputStream out = exchange.getResponseBody();
        if (delivery == Delivery.TRICKLE) {
            for (byte next : body) {
                out.write(next);
                out.flush();
                Thread.sleep(20);
            }
        } else if (body.length > 0) {
            out.write(body, 0, delivery == Delivery.HANG_UP_HALFWAY ? body.length / 2 : body.length);
            out.flush();
        }
        if (delivery == Delivery.HANG_UP_HALFWAY || delivery == Delivery.HANG_UP_AFTER) {
            throw new IOException("Hung up");
        }
        exchange.close();
    }
}
