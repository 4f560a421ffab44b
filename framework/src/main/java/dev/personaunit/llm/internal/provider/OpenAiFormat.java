package dev.personaunit.llm.internal.provider;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmReply.Finish;
import dev.personaunit.llm.Message;
import dev.personaunit.llm.internal.Tokens;
import dev.personaunit.llm.internal.http.HttpFailure;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chat completions, as OpenAI, Azure, Ollama and compatible servers speak them.
 *
 * @param newCapName whether to try {@code max_completion_tokens} first. OpenAI's reasoning models demand it, but Ollama
 *     ignores it without a word.
 * @param ollama whether the user said that the server is Ollama
 */
record OpenAiFormat(String model, boolean newCapName, boolean ollama) implements WireFormat {
    private static final Set<String> BROKE_OFF = Set.of("error", "abort", "insufficient_system_resource");

    @Override
    public ObjectNode request(List<Message> messages, Parameters parameters, @Nullable JsonNode schema) {
        ObjectNode body = Json.object().put("model", model);
        ArrayNode turns = body.putArray("messages");
        for (Message message : messages) {
            turns.addObject()
                    .put("role", message.role().name().toLowerCase(Locale.ROOT))
                    .put("content", message.text());
        }
        if (parameters.temperature() != null) {
            body.put("temperature", parameters.temperature());
        }
        if (parameters.maxTokens() != null) {
            body.put(
                    newCapName != parameters.otherCapName() ? "max_completion_tokens" : "max_tokens",
                    parameters.maxTokens());
        }
        if (parameters.seed() != null) {
            body.put("seed", parameters.seed());
        }
        if (schema != null) {
            body.putObject("response_format")
                    .put("type", "json_schema")
                    .putObject("json_schema")
                    .put("name", "reply")
                    .put("strict", true)
                    .set("schema", schema);
        }
        return body;
    }

    @Override
    public boolean recognizes(JsonNode response) {
        return response.at("/choices/0/message").isObject()
                || response.at("/choices/0/finish_reason").isTextual();
    }

    @Override
    public LlmReply reply(JsonNode response) {
        requireFinished(response);
        String reason = response.at("/choices/0/finish_reason").asText("");
        Finish finish = switch (reason) {
            case "length", "model_length" -> Finish.CUT_OFF;
            case "content_filter" -> Finish.REFUSED;
            case "tool_calls", "function_call" -> throw WireFormat.calledTool(reason);
            // Compatible servers have words of their own for a natural end, or none.
            default -> isAborted(response) ? Finish.CUT_OFF : Finish.COMPLETE;
        };
        JsonNode content = response.at("/choices/0/message/content");
        String text = content.isArray() ? WireFormat.textParts(content) : content.asText("");
        JsonNode refusal = response.at("/choices/0/message/refusal");
        boolean refused = refusal.isTextual() && !refusal.asText().isBlank();

        return LlmReply.of(refused ? refusal.asText() : text).withFinish(refused ? Finish.REFUSED : finish);
    }

    @Override
    public Tokens tokens(JsonNode response) {
        JsonNode usage = response.path("usage");
        long input = usage.path("prompt_tokens").asLong();
        // Some compatible servers count reasoning in the total alone.
        long rest = input == 0 ? 0 : usage.path("total_tokens").asLong() - input;
        return new Tokens(
                input,
                Math.max(usage.path("completion_tokens").asLong(), rest),
                usage.at("/prompt_tokens_details/cached_tokens").asLong(),
                usage.at("/prompt_tokens_details/cache_write_tokens").asLong());
    }

    /** A response for a product's own client, which would take a missing finish reason for a natural end. */
    String forwarded(String text, JsonNode response) {
        requireFinished(response);
        if (isAborted(response) && response.at("/choices/0") instanceof ObjectNode choice) {
            choice.put("finish_reason", "length");
            return Json.compact(response);
        }
        return text;
    }

    /** Until September 2026, Ollama ended a reply that repeats itself with HTTP 200 and no finish reason. */
    private boolean isAborted(JsonNode response) {
        return response.at("/choices/0/finish_reason").isNull()
                && (ollama || response.path("system_fingerprint").asText().equals("fp_ollama"));
    }

    /** Throws if the server, not the model, ended the reply. */
    private static void requireFinished(JsonNode response) {
        String reason = response.at("/choices/0/finish_reason").asText("");
        if (BROKE_OFF.contains(reason)) {
            throw HttpFailure.retry("the server broke off the reply, with finish_reason " + reason + ".");
        }
    }
}
