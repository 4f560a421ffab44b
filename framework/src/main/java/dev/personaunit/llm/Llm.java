package dev.personaunit.llm;

import java.util.Optional;

/**
 * A chat model. Build one for a provider, or write your own as a lambda.
 *
 * <p>Implementations are called from several threads at once.
 */
@FunctionalInterface
public interface Llm {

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
        return fingerprint().orElse("unnamed model");
    }
}
