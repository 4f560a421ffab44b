package dev.personaunit.llm.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.personaunit.internal.Json;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads JSON that models, services and products wrote. */
public final class JsonTrees {
    private JsonTrees() {}

    /** Empty if the text is not JSON. The parser's message is dropped, since it may repeat a secret. */
    public static Optional<JsonNode> parse(String text) {
        try {
            return Optional.of(Json.MAPPER.readTree(text));
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }

    /** A missing node if the text is not JSON. */
    public static JsonNode orMissing(String text) {
        return parse(text).orElse(MissingNode.getInstance());
    }

    /** An object's fields in the order of their names. */
    public static Map<String, JsonNode> sortedFields(JsonNode object) {
        Map<String, JsonNode> fields = new TreeMap<>();
        object.properties().forEach(field -> fields.put(field.getKey(), field.getValue()));
        return fields;
    }
}
