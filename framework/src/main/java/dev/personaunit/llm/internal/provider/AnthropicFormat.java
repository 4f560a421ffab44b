package dev.personaunit.llm.internal.provider;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmReply.Finish;
import dev.personaunit.llm.Message;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Anthropic's Messages API. */
record AnthropicFormat(String model) implements WireFormat {

    @Override
    public Map<String, String> headers() {
        return Map.of("anthropic-version", "2023-06-01");
    }

    @Override
    public ObjectNode request(List<Message> messages, Parameters parameters, @Nullable JsonNode schema) {
        ObjectNode body = Json.object().put("model", model).put("max_tokens", parameters.maxTokens());
        String system = WireFormat.systemPrompt(messages);
        if (!system.isBlank()) {
            body.put("system", system);
        }
        ArrayNode turns = body.putArray("messages");
        for (Message message : messages) {
            if (message.role() != Message.Role.SYSTEM) {
                turns.addObject()
                        .put("role", message.role() == Message.Role.USER ? "user" : "assistant")
                        .put("content", message.text());
            }
        }
        if (parameters.temperature() != null) {
            body.put("temperature", parameters.temperature());
        }
        if (schema != null) {
            body.putObject("output_config")
                    .putObject("format")
                    .put("type", "json_schema")
                    .set("schema", schema);
        }
        return body;
    }

    @Override
    public boolean recognizes(JsonNode response) {
        return response.path("content").isArray();
    }

    @Override
    public LlmReply reply(JsonNode response) {
        String reason = response.path("stop_reason").asText("");
        Finish finish = switch (reason) {
            case "end_turn", "stop_sequence", "" -> Finish.COMPLETE;
            case "max_tokens", "model_context_window_exceeded" -> Finish.CUT_OFF;
            case "refusal" -> Finish.REFUSED;
            default -> throw WireFormat.unfinished(reason);
        };
        JsonNode usage = response.path("usage");
        long input = usage.path("input_tokens").asLong()
                + usage.path("cache_read_input_tokens").asLong()
                + usage.path("cache_creation_input_tokens").asLong();
        return LlmReply.of(WireFormat.textParts(response.path("content")))
                .withFinish(finish)
                .withTokens(input, usage.path("output_tokens").asLong());
    }
}
