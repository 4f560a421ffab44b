package dev.personaunit.llm.internal.endpoint;

import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.internal.OpenAiPassthrough;
import dev.personaunit.llm.internal.Remote;
import java.util.Optional;

/** The one server that an endpoint forwards to. */
record Upstream(Llm model, OpenAiPassthrough passthrough) {

    static Upstream of(Llm model) {
        if (model instanceof OpenAiPassthrough passthrough) {
            return new Upstream(model, passthrough);
        }
        throw new IllegalArgumentException("A RecordingEndpoint forwards OpenAI's chat completions, which "
                + model.name() + " does not take. Build the model with Llm.openAi, Llm.azure or Llm.ollama.");
    }

    /** A model that sends the product's own body, for which the request that it is given is only the key. */
    Llm sending(ChatRequest chat) {
        return new Forwarding(this, chat);
    }

    private record Forwarding(Upstream upstream, ChatRequest chat) implements Llm, Remote {
        @Override
        public LlmReply reply(LlmRequest request) {
            return Completion.parse(upstream.passthrough.forward(chat.withoutStreaming()), request)
                    .toReply();
        }

        @Override
        public Optional<String> fingerprint() {
            return upstream.model.fingerprint();
        }

        @Override
        public String name() {
            return upstream.model.name();
        }
    }
}
