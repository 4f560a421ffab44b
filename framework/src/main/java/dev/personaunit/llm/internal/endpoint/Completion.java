package dev.personaunit.llm.internal.endpoint;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.Hashes;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmReply.Finish;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.ToolCall;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An upstream's answer without its id and time. It is recorded as the first choice's text; when there is more to it,
 * such as tool calls, a marker line and the rest of the choices follow as JSON.
 */
record Completion(ArrayNode choices, long inputTokens, long outputTokens) {
    private static final String MARKER = "\n--- choices ---\n";

    /** Mistral takes nine letters or digits and nothing else; other servers take any id. */
    private static final int CALL_ID_LENGTH = 9;

    static Completion parse(String response, LlmRequest request) {
        JsonNode root = Json.parse(response)
                .orElseThrow(() -> LlmException.ofCall(
                        "The RecordingEndpoint's upstream did not answer in JSON. Check its baseUrl."));
        ArrayNode choices = Json.MAPPER.createArrayNode();
        for (JsonNode choice : root.path("choices")) {
            choices.add(clean(choice, Hashes.brief(request.text(), "choice " + choices.size())));
        }
        if (choices.isEmpty()) {
            throw empty("no choices");
        }
        return new Completion(
                choices,
                root.at("/usage/prompt_tokens").asLong(),
                root.at("/usage/completion_tokens").asLong());
    }

    static Completion fromReply(LlmReply reply) {
        String text = reply.text();
        int marker = text.lastIndexOf(MARKER);
        ArrayNode choices = marker < 0 ? plain(reply.finish()) : stored(text.substring(marker + MARKER.length()));
        String content = marker < 0 ? text : text.substring(0, marker);
        if (!content.isEmpty()) {
            firstMessage(choices).put("content", content);
        }
        return new Completion(choices, reply.inputTokens(), reply.outputTokens());
    }

    LlmReply toReply() {
        ArrayNode rest = choices.deepCopy();
        ObjectNode message = firstMessage(rest);
        String content =
                message.path("content").isTextual() ? message.remove("content").asText() : "";
        Finish finish = finish(rest.path(0));
        boolean onlyText = rest.equals(plain(finish)) && !content.isBlank() && !content.contains(MARKER);
        try {
            return LlmReply.of(onlyText ? content : content + MARKER + Json.PRETTY.writeValueAsString(rest))
                    .withFinish(finish)
                    .withTokens(inputTokens, outputTokens);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The first choice's calls, by their ids. The old {@code function_call} has none, and goes by its name. */
    Map<String, ToolCall> toolCalls() {
        Map<String, ToolCall> calls = new LinkedHashMap<>();
        JsonNode message = firstMessage(choices);
        for (JsonNode call : message.path("tool_calls")) {
            calls.put(call.path("id").asText(), toolCall(call.path(call.has("custom") ? "custom" : "function")));
        }
        if (message.has("function_call")) {
            calls.put(message.at("/function_call/name").asText(), toolCall(message.path("function_call")));
        }
        return calls;
    }

    private static ToolCall toolCall(JsonNode function) {
        JsonNode arguments = function.path(function.has("input") ? "input" : "arguments");
        return ToolCall.of(
                function.path("name").asText(),
                arguments.isContainerNode() ? Json.compact(arguments) : arguments.asText(""));
    }

    /** Each choice by the words that a product could pass on. */
    List<Exchange> answering(LlmRequest request) {
        String sent = request.text();
        List<Exchange> exchanges = new ArrayList<>();
        for (JsonNode choice : choices) {
            JsonNode content = choice.at("/message/content");
            String text = content.isArray() ? String.join("", content.findValuesAsText("text")) : content.asText("");
            exchanges.add(new Exchange(
                    sent, text.isBlank() ? choice.at("/message/refusal").asText("") : text, finish(choice)));
        }
        return exchanges;
    }

    private static ObjectNode clean(JsonNode choice, String seed) {
        ObjectNode kept = Json.object();
        ObjectNode message = kept.putObject("message");
        choice.path("message").properties().forEach(field -> {
            if (!field.getKey().equals("role") && holdsSomething(field.getValue())) {
                message.set(field.getKey(), field.getValue());
            }
        });
        // The product sends these ids back in its next request. Random ones would change that request's key whenever
        // this call is recorded again.
        int position = 0;
        for (JsonNode call : message.path("tool_calls")) {
            if (call instanceof ObjectNode object) {
                object.remove("index");
                object.put("id", Hashes.brief(seed, "call " + position++).substring(0, CALL_ID_LENGTH));
            }
        }
        String reason = choice.path("finish_reason").asText(message.has("tool_calls") ? "tool_calls" : "stop");
        kept.put("finish_reason", reason);
        if (holdsSomething(choice.path("logprobs"))) {
            kept.set("logprobs", choice.path("logprobs"));
        }
        JsonNode content = message.path("content");
        boolean answers = content.isArray()
                || !content.asText().isBlank()
                || Stream.of("tool_calls", "function_call", "audio").anyMatch(message::has);
        if (!answers && finish(kept) != Finish.REFUSED) {
            throw empty(
                    finish(kept) == Finish.CUT_OFF
                            ? "the output limit was reached first: raise the product's max_tokens"
                            : "neither text nor a tool call");
        }
        return kept;
    }

    private static boolean holdsSomething(JsonNode value) {
        return value.isContainerNode() ? !value.isEmpty() : !value.asText("").isEmpty();
    }

    private static Finish finish(JsonNode choice) {
        return switch (choice.path("finish_reason").asText()) {
            case "length", "model_length" -> Finish.CUT_OFF;
            case "content_filter" -> Finish.REFUSED;
            default -> choice.path("message").has("refusal") ? Finish.REFUSED : Finish.COMPLETE;
        };
    }

    private static ArrayNode plain(Finish finish) {
        String reason = switch (finish) {
            case COMPLETE -> "stop";
            case CUT_OFF -> "length";
            case REFUSED -> "content_filter";
        };
        ArrayNode choices = Json.MAPPER.createArrayNode();
        choices.addObject().put("finish_reason", reason).putObject("message");
        return choices;
    }

    private static ArrayNode stored(String json) {
        try {
            return Json.MAPPER.readValue(json, ArrayNode.class);
        } catch (JsonProcessingException e) {
            throw new PersonaUnitException(
                    "A recording's text after '" + MARKER.strip() + "' is damaged. Restore it from version control.",
                    e);
        }
    }

    private static ObjectNode firstMessage(ArrayNode choices) {
        return (ObjectNode) choices.required(0).required("message");
    }

    private static LlmException empty(String detail) {
        return LlmException.ofCall("The RecordingEndpoint's upstream gave an empty reply (" + detail + ").");
    }
}
