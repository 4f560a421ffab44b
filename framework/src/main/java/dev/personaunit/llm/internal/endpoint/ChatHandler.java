package dev.personaunit.llm.internal.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.internal.RunCalls;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/** Answers the product's calls. The run hears of a failure before the product, which may swallow it. */
final class ChatHandler implements HttpHandler {
    private static final int MAX_MEBIBYTES = 8;
    private static final int MAX_BYTES = MAX_MEBIBYTES * 1024 * 1024;
    private static final Set<String> CHAT_PATHS = Set.of("/v1/chat/completions", "/chat/completions");

    private final String secretPath;
    private final Upstream upstream;
    private final AtomicReference<RunCalls> run;

    ChatHandler(String secretPath, Upstream upstream, AtomicReference<RunCalls> run) {
        this.secretPath = secretPath;
        this.upstream = upstream;
        this.run = run;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            RunCalls calls = run.get();
            String path = exchange.getRequestURI().getRawPath().replaceAll("/+", "/");
            if (!path.startsWith(secretPath)) {
                String message =
                        "A call to the RecordingEndpoint lacks the token in its path. Give the product's client"
                                + " the whole of baseUrl() or rootUrl().";
                // A client that drops the path of its base URL is the product. Anything else is no concern of the run.
                if (calls != null && CHAT_PATHS.contains(path)) {
                    calls.fail(new PersonaUnitException(message));
                }
                refuse(exchange, 404, message);
            } else if (calls == null) {
                refuse(
                        exchange,
                        403,
                        "The RecordingEndpoint answers only while its suite evaluates the subject. Make it a"
                                + " static field of the @RobustnessSuite class, or give it to SuiteBuilder.endpoint.");
            } else {
                serve(exchange, path.substring(secretPath.length()), calls);
            }
        }
    }

    private void serve(HttpExchange exchange, String path, RunCalls calls) throws IOException {
        try {
            ChatRequest chat = read(exchange, path);
            chat.editSystemMessages(calls::systemMessage);
            Completion completion = Completion.fromReply(upstream.answer(chat, calls));
            if (chat.streams()) {
                respond(exchange, 200, "text/event-stream", Responses.events(completion, chat));
            } else {
                respond(exchange, 200, "application/json", Responses.whole(completion, chat));
            }
        } catch (RuntimeException e) {
            calls.fail(e);
            refuse(exchange, 400, e.getMessage() == null ? e.toString() : e.getMessage());
        } catch (IOException e) {
            calls.fail(
                    LlmException.fatal("The product hung up on the RecordingEndpoint before it had the model's reply ("
                            + e + "). Raise the timeout of the product's client."));
        } catch (Error e) {
            calls.fail(new PersonaUnitException("The RecordingEndpoint failed: " + e, e));
            throw e;
        }
    }

    private static ChatRequest read(HttpExchange exchange, String path) throws IOException {
        if (!exchange.getRequestMethod().equals("POST") || !CHAT_PATHS.contains(path)) {
            throw new PersonaUnitException("The product called " + exchange.getRequestMethod() + " " + path
                    + ", but a RecordingEndpoint serves only POST /v1/chat/completions. "
                    + (path.startsWith("/v1/v1/")
                            ? "Give this client rootUrl() in place of baseUrl()."
                            : "Give other calls, such as embeddings, their own address or a stub."));
        }
        byte[] body = exchange.getRequestBody().readNBytes(MAX_BYTES + 1);
        if (body.length > MAX_BYTES) {
            throw new PersonaUnitException(
                    "The product's request is larger than the RecordingEndpoint's limit of " + MAX_MEBIBYTES + " MiB.");
        }
        return ChatRequest.parse(body);
    }

    /** Clients retry 408, 409, 429 and 5xx, so the status is none of those. */
    private static void refuse(HttpExchange exchange, int status, String message) throws IOException {
        // Closing over unread bytes resets the connection, and the client would never see the message.
        exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
        ObjectNode body = Json.object();
        body.putObject("error")
                .put("message", message)
                .put("type", "invalid_request_error")
                .put("code", "personaunit");
        exchange.getResponseHeaders().set("x-should-retry", "false");
        respond(exchange, status, "application/json", Json.compact(body));
    }

    private static void respond(HttpExchange exchange, int status, String type, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
        // The JDK writes headers and body apart, so Nagle's algorithm would hold the body for 40 ms. Closing sends it
        // at once; the only other fix is a system property that would change every server in the JVM.
        exchange.getResponseHeaders().set("Connection", "close");
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.getResponseBody().flush();
    }
}
