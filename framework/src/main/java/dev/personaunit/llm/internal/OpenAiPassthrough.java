package dev.personaunit.llm.internal;

/** A model whose server speaks OpenAI's chat completions, and so can take a request that we did not write. */
public interface OpenAiPassthrough {

    /**
     * Posts the body unchanged, with the model's key, retries and limits.
     *
     * @return the response's JSON, as it came
     * @throws dev.personaunit.llm.LlmException if the server gave no completion
     */
    String forward(String jsonBody);
}
