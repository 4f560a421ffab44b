package dev.personaunit.llm.internal.key;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;

/** Writes the parts of a request that may hold secrets as a recording's key holds them. */
public interface SecretFilter {
    /** Headers or query parameters, in a fixed order. */
    String pairs(Iterable<Map.Entry<String, String>> pairs);

    /** A body with its fields sorted. */
    JsonNode body(JsonNode body);
}
