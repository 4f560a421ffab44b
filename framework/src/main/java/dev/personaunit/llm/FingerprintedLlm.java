package dev.personaunit.llm;

import dev.personaunit.llm.internal.OpenAiPassthrough;
import dev.personaunit.llm.internal.Remote;
import java.util.Optional;

/** A model with a declared fingerprint. It keeps the marks by which a run knows how to treat the model inside. */
class FingerprintedLlm implements Llm {
    static final String UNNAMED = "unnamed model";

    private final Llm model;
    private final String declared;

    private FingerprintedLlm(Llm model, String declared) {
        this.model = model;
        this.declared = declared;
    }

    static Llm of(Llm model, String declared) {
        if (model instanceof OpenAiPassthrough passthrough) {
            return new Forwarding(model, declared, passthrough);
        }
        return model instanceof Remote ? new OfRemote(model, declared) : new FingerprintedLlm(model, declared);
    }

    @Override
    public LlmReply reply(LlmRequest request) {
        return model.reply(request);
    }

    @Override
    public Optional<String> fingerprint() {
        // Added, not replaced: a changed model or temperature must still miss the old recordings.
        return Optional.of(model.fingerprint().map(own -> own + " " + declared).orElse(declared));
    }

    @Override
    public String name() {
        return model.name().equals(UNNAMED) ? declared : model.name();
    }

    private static class OfRemote extends FingerprintedLlm implements Remote {
        private final Remote remote;

        OfRemote(Llm model, String declared) {
            super(model, declared);
            this.remote = (Remote) model;
        }

        @Override
        public boolean canSend() {
            return remote.canSend();
        }
    }

    private static final class Forwarding extends OfRemote implements OpenAiPassthrough {
        private final OpenAiPassthrough passthrough;

        Forwarding(Llm model, String declared, OpenAiPassthrough passthrough) {
            super(model, declared);
            this.passthrough = passthrough;
        }

        @Override
        public String forward(String jsonBody) {
            return passthrough.forward(jsonBody);
        }
    }
}
