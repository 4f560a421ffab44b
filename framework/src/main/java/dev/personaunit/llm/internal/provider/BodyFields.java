package dev.personaunit.llm.internal.provider;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.internal.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The user's additions to each request's body. Immutable. */
public final class BodyFields {
    // Not from Json, whose slow start would hold up the reading of every suite.
    public static final BodyFields NONE = new BodyFields(JsonNodeFactory.instance.objectNode());

    private static final int MAX_NESTING = 50;
    private static final Set<String> OURS = Set.of("model", "messages", "contents", "system", "systemInstruction");

    private final ObjectNode fields;

    private BodyFields(ObjectNode fields) {
        this.fields = fields;
    }

    public BodyFields with(String name, @Nullable Object value) {
        if (name.isBlank() || OURS.contains(name)) {
            throw new IllegalArgumentException("A body field cannot be named \"" + name
                    + "\". The model and the messages are set for each call; use body fields for further parameters.");
        }
        if (name.equals("stream") && !Boolean.FALSE.equals(value)) {
            throw new IllegalArgumentException("Replies are read whole. Remove the body field stream.");
        }
        checkPlain(name, value, 0);
        ObjectNode more = fields.deepCopy();
        more.set(name, Json.MAPPER.valueToTree(value));
        return new BodyFields(more);
    }

    private static void checkPlain(String name, @Nullable Object value, int depth) {
        if (depth > MAX_NESTING) {
            throw new IllegalArgumentException(
                    "The body field " + name + " is nested more than " + MAX_NESTING + " deep. Flatten it.");
        }
        if (value instanceof Map<?, ?> map) {
            checkPlain(name, new ArrayList<>(map.values()), depth);
        } else if (value instanceof List<?> list) {
            list.forEach(element -> checkPlain(name, element, depth + 1));
        } else if (!(value == null
                || value instanceof String
                || value instanceof Boolean
                || (value instanceof Number number && Double.isFinite(number.doubleValue())))) {
            throw new IllegalArgumentException(
                    "The body field " + name + " holds a " + value.getClass().getSimpleName()
                            + " that JSON cannot. Use a String, a finite Number, a"
                            + " Boolean, or a List or Map of those.");
        }
    }

    /** Objects are merged, so that a field can add to Gemini's generationConfig. Anything else replaces ours. */
    void addTo(ObjectNode body) {
        merge(fields, body);
    }

    private static void merge(JsonNode from, ObjectNode into) {
        for (Map.Entry<String, JsonNode> field : from.properties()) {
            if (field.getValue().isObject() && into.get(field.getKey()) instanceof ObjectNode ours) {
                merge(field.getValue(), ours);
            } else {
                into.set(field.getKey(), field.getValue());
            }
        }
    }

    /** Not to be changed. */
    JsonNode json() {
        return fields;
    }
}
