package dev.personaunit.llm.internal.call;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.internal.Json;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** JSON Schemas in the subset that every provider accepts. */
public final class Schemas {
    private Schemas() {}

    /** An object with exactly these properties: names in turn with a type's name or a schema. */
    public static String object(String... namesAndTypes) {
        StringJoiner properties = new StringJoiner(",");
        List<String> names = new ArrayList<>();
        for (int i = 0; i < namesAndTypes.length; i += 2) {
            names.add(namesAndTypes[i]);
            properties.add(Json.compact(namesAndTypes[i]) + ":" + schema(namesAndTypes[i + 1]));
        }
        return "{\"type\":\"object\",\"properties\":{" + properties + "},\"required\":" + Json.compact(names)
                + ",\"additionalProperties\":false}";
    }

    public static String arrayOf(String type) {
        return "{\"type\":\"array\",\"items\":" + schema(type) + "}";
    }

    public static String oneOf(List<String> words) {
        return "{\"type\":\"string\",\"enum\":" + Json.compact(words) + "}";
    }

    /** Reads what {@code arrayOf("string")} asks for, without blanks and repeats. */
    public static List<String> strings(JsonNode json, String property) {
        Set<String> strings = new LinkedHashSet<>();
        boolean valid = json.path(property).isArray();
        for (JsonNode entry : json.path(property)) {
            valid &= entry.isTextual();
            strings.add(entry.asText().strip());
        }
        if (!valid) {
            throw new InvalidReplyException("\"" + property + "\" must be a list of strings.");
        }
        strings.remove("");
        return List.copyOf(strings);
    }

    private static String schema(String type) {
        return type.startsWith("{") ? type : "{\"type\":\"" + type + "\"}";
    }
}
