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
import org.jspecify.annotations.Nullable;

/** Gemini's generateContent. The model is named in the URL. */
final class GeminiFormat implements WireFormat {

    @Override
    public ObjectNode request(List<Message> messages, Parameters parameters, @Nullable JsonNode schema) {
        ObjectNode body = Json.object();
        String system = WireFormat.systemPrompt(messages);
        if (!system.isBlank()) {
            body.putObject("systemInstruction").putArray("parts").addObject().put("text", system);
        }
        ArrayNode turns = body.putArray("contents");
        for (Message message : messages) {
            if (message.role() != Message.Role.SYSTEM) {
                turns.addObject()
                        .put("role", message.role() == Message.Role.USER ? "user" : "model")
                        .putArray("parts")
                        .addObject()
                        .put("text", message.text());
            }
        }
        ObjectNode config = body.putObject("generationConfig");
        if (parameters.temperature() != null) {
            config.put("temperature", parameters.temperature());
        }
        if (parameters.maxTokens() != null) {
            config.put("maxOutputTokens", parameters.maxTokens());
        }
        if (parameters.seed() != null) {
            config.put("seed", parameters.seed());
        }
        if (schema != null) {
            config.put("responseMimeType", "application/json").set("responseJsonSchema", schema);
        }
        return body;
    }

    @Override
    public boolean recognizes(JsonNode response) {
        return response.has("candidates") || response.has("promptFeedback");
    }

    @Override
    public LlmReply reply(JsonNode response) {
        JsonNode candidate = response.at("/candidates/0");
        JsonNode blocked = response.at("/promptFeedback/blockReason");
        if (candidate.isMissingNode() && blocked.isTextual()) {
            throw HttpFailure.ofCall(
                    "the provider's filter blocked the prompt (" + blocked.asText() + "), so the model never saw it.");
        }
        String reason = candidate.path("finishReason").asText("");
        Finish finish = switch (reason) {
            case "STOP", "" -> Finish.COMPLETE;
            case "MAX_TOKENS", "CONTINUATION" -> Finish.CUT_OFF;
            case "SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "MODEL_ARMOR" -> Finish.REFUSED;
            case "LANGUAGE" ->
                throw HttpFailure.ofCall(
                        "the model stopped before its answer, for the reason LANGUAGE: it does not support the language.");
            case "MALFORMED_RESPONSE" -> throw WireFormat.malformed(reason);
            case "PUP_LIMITED_DISABLED" ->
                throw HttpFailure.fatal(
                        "the account is limited or disabled under the provider's Prohibited Use Policy (" + reason
                                + "). Ask the provider to restore it.");
            case "MALFORMED_FUNCTION_CALL",
                    "UNEXPECTED_TOOL_CALL",
                    "TOO_MANY_TOOL_CALLS",
                    "MISSING_THOUGHT_SIGNATURE" -> throw WireFormat.calledTool(reason);
            default -> throw WireFormat.unknown(reason);
        };
        StringBuilder text = new StringBuilder();
        for (JsonNode part : candidate.at("/content/parts")) {
            if (!part.path("thought").asBoolean()) {
                text.append(part.path("text").asText(""));
            }
        }

        return LlmReply.of(text.toString()).withFinish(finish);
    }

    @Override
    public Tokens tokens(JsonNode response) {
        JsonNode usage = response.path("usageMetadata");
        return new Tokens(
                usage.path("promptTokenCount").asLong(),
                usage.path("candidatesTokenCount").asLong()
                        + usage.path("thoughtsTokenCount").asLong(),
                usage.path("cachedContentTokenCount").asLong(),
                0);
    }
}
