package dev.personaunit.llm.internal.provider;

import org.jspecify.annotations.Nullable;

/**
 * How the model is asked to write. A null is not sent.
 *
 * @param otherCapName whether OpenAI's output cap goes by the name that this server is not expected to take
 */
public record Parameters(
        @Nullable Double temperature,
        @Nullable Integer maxTokens,
        @Nullable Long seed,
        boolean structuredOutput,
        boolean otherCapName) {}
