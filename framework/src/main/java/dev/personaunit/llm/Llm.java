package dev.personaunit.llm;

import dev.personaunit.llm.internal.provider.Provider;
import java.util.Optional;

/**
 * A chat model. Build one for a provider, or write your own as a lambda.
 *
 * <p>Implementations are called from several threads at once.
 */
@FunctionalInterface
public interface Llm {

    /** A model of OpenAI, or with {@link LlmBuilder#baseUrl} of any compatible server. Key: {@code OPENAI_API_KEY}. */
    static LlmBuilder openAi(String model) {
        return new LlmBuilder(Provider.OPENAI, model);
    }

    /** An Azure OpenAI deployment. URL: {@code AZURE_OPENAI_ENDPOINT}. Key: {@code AZURE_OPENAI_API_KEY}. */
    static LlmBuilder azure(String deployment) {
        return new LlmBuilder(Provider.AZURE, deployment);
    }

    /** A model of Anthropic. Key: {@code ANTHROPIC_API_KEY}. */
    static LlmBuilder anthropic(String model) {
        return new LlmBuilder(Provider.ANTHROPIC, model);
    }

    /** A Gemini model. Key: {@code GOOGLE_API_KEY}, or else {@code GEMINI_API_KEY}. */
    static LlmBuilder gemini(String model) {
        return new LlmBuilder(Provider.GEMINI, model);
    }

    /** A model served by Ollama, at {@code http://localhost:11434} by default. It needs no key. */
    static LlmBuilder ollama(String model) {
        return new LlmBuilder(Provider.OLLAMA, model);
    }

    /**
     * Sends one request and waits for the whole reply.
     *
     * @throws LlmException if no reply could be had
     */
    LlmReply reply(LlmRequest request);

    /**
     * One line that states all that shapes a reply apart from the request: endpoint, model and parameters, but no
     * secret. It joins the key of each recording. A model without one, such as a lambda, is called every time.
     */
    default Optional<String> fingerprint() {
        return Optional.empty();
    }

    /** The model's short name, for reports. */
    default String name() {
        return fingerprint().orElse(FingerprintedLlm.UNNAMED);
    }

    /**
     * The same model with a fingerprint, so that its calls are recorded. Change the text whenever the model's replies
     * would change, or stale ones are replayed. If the model has a fingerprint already, the text is added to it.
     *
     * @param fingerprint one line without secrets, such as {@code "support-model v3 temperature=0"}
     */
    default Llm withFingerprint(String fingerprint) {
        return FingerprintedLlm.of(this, LlmBuilder.oneLine("fingerprint", fingerprint));
    }
}
