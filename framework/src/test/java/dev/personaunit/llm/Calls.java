package dev.personaunit.llm;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.internal.Json;
import java.io.IOException;
import java.io.UncheckedIOException;

/** What the tests of model clients share. */
final class Calls {
    static final LlmRequest HELLO = LlmRequest.of(Message.user("Hello"));

    private Calls() {}

    static LlmException failureOf(Llm llm) {
        return catchThrowableOfType(LlmException.class, () -> llm.reply(HELLO));
    }

    static JsonNode json(String singleQuoted) {
        try {
            return Json.MAPPER.readTree(singleQuoted.replace('\'', '"'));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
