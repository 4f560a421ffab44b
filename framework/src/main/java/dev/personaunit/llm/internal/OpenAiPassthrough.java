package dev.personaunit.llm.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** A model whose server speaks OpenAI's chat completions, and so can take a request that we did not write. */
public interface OpenAiPassthrough extends ProviderModel {

    /**
     * Posts the body unchanged, with the model's key, retries and limits.
     *
     * @param secrets values in the body that neither an error nor the answer may repeat
     * @return the response's JSON, as it came
     * @throws dev.personaunit.llm.LlmException if the server gave no completion
     */
    String forward(String jsonBody, List<String> secrets, Receipt receipt);

    /** The names of the model's own parameters and body fields that this body, sent unchanged, does not follow. */
    List<String> settingsIgnoredBy(JsonNode body);

    default String forward(String jsonBody) {
        return forward(jsonBody, List.of(), new Receipt());
    }
}
