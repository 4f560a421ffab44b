package dev.personaunit.llm.internal.provider;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.internal.http.HttpFailure;
import dev.personaunit.llm.internal.http.HttpReply;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An error in any provider's shape. One reader serves all, since gateways pass on each other's errors. */
record ApiError(HttpReply reply, JsonNode error) {
    private static final Set<String> SPENT = Set.of(
            "insufficient_quota",
            "credit_balance_exhausted",
            "organization_spend_limit_exceeded",
            "project_spend_limit_exceeded",
            "organization_usage_limit_exceeded",
            "api_key_spend_limit_exceeded",
            "enforced_spend_limit_reached",
            "contract_spend_limit_reached",
            "billing_not_active",
            "billing_error",
            "billing_hard_limit_reached");

    /** Anthropic reports these as a plain 400. */
    private static final Pattern SPENT_WORDS =
            Pattern.compile("credit balance is too low|reached your .{0,30}usage limits");

    private static final Pattern NO_SUCH_MODEL =
            Pattern.compile("(?i)not a valid model|invalid model|unknown model|model identifier is"
                    + " invalid|model \\S+ (not found|does not exist)");

    /** Reads a response whose status is an error. */
    static ApiError of(HttpReply reply) {
        JsonNode root = Json.orMissing(reply.body());
        return within(reply, root).orElse(new ApiError(reply, root));
    }

    /** The error that a body holds, whatever the status says. */
    static Optional<ApiError> within(HttpReply reply, JsonNode body) {
        JsonNode root = body.isArray() ? body.path(0) : body;
        JsonNode bare = root.path("object").asText().equals("error") ? root : MissingNode.getInstance();
        return Stream.of(root.path("error"), root.at("/choices/0/error"), bare)
                .filter(node -> node.isTextual() ? !node.asText().isEmpty() : !node.isEmpty())
                .findFirst()
                .map(node -> new ApiError(reply, node));
    }

    String message() {
        JsonNode message = error.isTextual() ? error : error.path("message");
        // OpenRouter's own message is "Provider returned error".
        return message.isTextual() ? (message.asText() + " " + text("/metadata/raw")).strip() : reply.body();
    }

    String parameter() {
        return text("/param");
    }

    List<String> codes() {
        return Stream.concat(
                        Stream.of("/code", "/type", "/status", "/details/error_code")
                                .map(this::text),
                        error.path("details").findValuesAsText("reason").stream())
                .filter(code -> !code.isEmpty())
                .toList();
    }

    /** The HTTP status, or the one that the error stands for when it came inside a 200. */
    int status() {
        if (has("invalid_api_key", "API_KEY_INVALID") && reply.status() != 401) {
            return 401;
        }
        if (reply.status() / 100 != 2) {
            return reply.status();
        }
        int code = error.path("code").asInt();
        if (code >= 400 && code <= 599) {
            return code;
        }
        if (has("rate_limit_error", "rate_limit_exceeded", "RESOURCE_EXHAUSTED")) {
            return 429;
        }
        if (has("authentication_error")) {
            return 401;
        }
        return has("invalid_request_error", "content_filter", "context_length_exceeded") ? 400 : 500;
    }

    HttpFailure toFailure(String keySource) {
        String words = message();
        int status = status();
        String said = reply + ": " + reply.quote(words);
        if (isQuotaSpent()) {
            return HttpFailure.fatal(
                    said + " The quota is spent: add credit, raise the limit or wait until it renews.");
        }
        if (has("organization_on_hold")) {
            return HttpFailure.fatal(said + " The provider has put the account on hold. Ask it to lift that.");
        }
        // Ollama's HTTP 500 for a model that loops, which it would do again.
        if (words.contains("token repeat limit reached")) {
            return HttpFailure.ofCall(said + " The model kept repeating itself, so the server gave no reply.");
        }
        if (has("model_not_found", "DeploymentNotFound")
                || (status == 400 && NO_SUCH_MODEL.matcher(words).find())) {
            return HttpFailure.fatal(said + " Check the model's name.");
        }
        // OpenRouter's moderation answers 403, which otherwise means a key without rights.
        if (has("content_filter") || error.path("metadata").has("flagged_input")) {
            return HttpFailure.ofCall(said + " The provider's filter blocked the prompt, so the model never saw it.");
        }
        HttpFailure failure = HttpFailure.ofStatus(reply, status, words);
        if (status == 401 || status == 403) {
            return failure.adding(keySource);
        }
        return retryDelay().map(failure::orRetryAfter).orElse(failure);
    }

    private boolean isQuotaSpent() {
        // Gemini words its per-minute and per-day limits alike, and suggests a short delay for both.
        return codes().stream().anyMatch(SPENT::contains)
                || error.path("details").findValuesAsText("quotaId").stream().anyMatch(id -> id.contains("PerDay"))
                || (status() == 400 && SPENT_WORDS.matcher(message()).find());
    }

    private Optional<Duration> retryDelay() {
        return error.path("details").findValuesAsText("retryDelay").stream()
                .filter(delay -> delay.matches("\\d{1,9}(\\.\\d{1,9})?s"))
                .map(delay -> Duration.parse("PT" + delay))
                .filter(delay -> !delay.isZero())
                .findFirst();
    }

    private boolean has(String... wanted) {
        return codes().stream().anyMatch(List.of(wanted)::contains);
    }

    private String text(String pointer) {
        JsonNode node = error.at(pointer);
        return node.isTextual() ? node.asText() : "";
    }
}
