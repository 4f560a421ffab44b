package dev.personaunit.llm.internal.provider;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.llm.internal.Receipt;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends a chat completion request that we did not write to a model whose server speaks OpenAI's API. */
public final class OpenAiPassthrough {
    private final Configuration model;
    private final Connection connection;
    private final OpenAiFormat format;

    OpenAiPassthrough(Configuration model, Connection connection, OpenAiFormat format) {
        this.model = model;
        this.connection = connection;
        this.format = format;
    }

    /**
     * Posts the body unchanged, with the model's key, retries and limits.
     *
     * @param secrets values in the body that neither an error nor the answer may repeat
     * @return the response's JSON, as it came
     * @throws dev.personaunit.llm.LlmException if the server gave no completion
     */
    public String forward(String jsonBody, List<String> secrets, Receipt receipt) {
        return connection.post(jsonBody, secrets, receipt, format::forwarded, error -> {});
    }

    /** The model's own settings that this body does not follow, by name alone, since a value may be a secret. */
    public List<String> settingsIgnoredBy(JsonNode body) {
        Parameters set = model.parameters();
        List<String> names = new ArrayList<>();
        if (!model.temperatureIsOurs() && !is(set.temperature(), body.path("temperature"))) {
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
                .filter(field -> !field.getValue().equals(OpenAiPassthrough::compare, body.path(field.getKey())))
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
