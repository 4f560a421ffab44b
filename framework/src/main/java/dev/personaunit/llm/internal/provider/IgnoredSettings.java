package dev.personaunit.llm.internal.provider;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares what the user set on a model with a chat completion request that we did not write. */
final class IgnoredSettings {
    private IgnoredSettings() {}

    /** Their names alone, since a body field's value may be a secret. */
    static List<String> of(Configuration model, boolean temperatureIsOurs, JsonNode body) {
        Parameters set = model.parameters();
        List<String> names = new ArrayList<>();
        if (!temperatureIsOurs && !is(set.temperature(), body.path("temperature"))) {
            names.add("temperature");
        }
        if (set.maxTokens() != null
                && !is(set.maxTokens(), body.path("max_tokens"))
                && !is(set.maxTokens(), body.path("max_completion_tokens"))) {
            names.add("maxTokens");
        }
        if (set.seed() != null && !is(set.seed(), body.path("seed"))) {
            names.add("seed");
        }
        if (!set.structuredOutput() && body.at("/response_format/json_schema").isObject()) {
            names.add("structuredOutput");
        }
        model.bodyFields().json().properties().stream()
                .filter(field -> !field.getValue().equals(IgnoredSettings::compare, body.path(field.getKey())))
                .forEach(field -> names.add("body field " + field.getKey()));
        return names;
    }

    private static boolean is(@Nullable Number set, JsonNode sent) {
        return set == null ? !sent.isNumber() : sent.isNumber() && sent.doubleValue() == set.doubleValue();
    }

    /** Jackson's own equality tells 1 from 1.0. */
    private static int compare(JsonNode set, JsonNode sent) {
        return (set.isNumber() ? is(set.numberValue(), sent) : set.equals(sent)) ? 0 : 1;
    }
}
