package dev.personaunit.suite.internal.file;

import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.internal.Remote;
import dev.personaunit.subject.Conversation;
import dev.personaunit.subject.MemoryAssistant;
import dev.personaunit.subject.User;
import java.util.Optional;

/** Stand-ins for a model or service whose header needs an unset variable: replay works, and a real call says so. */
final class Keyless {
    private Keyless() {}

    private static LlmException missing(String variable) {
        return LlmException.fatal("a header needs the environment variable " + variable + ". Set it.");
    }

    record Model(Llm model, String variable) implements Llm, Remote {
        @Override
        public LlmReply reply(LlmRequest request) {
            throw missing(variable);
        }

        @Override
        public Optional<String> fingerprint() {
            return model.fingerprint();
        }

        @Override
        public String name() {
            return model.name();
        }
    }

    record Service(String variable) implements MemoryAssistant, Remote {
        @Override
        public String reply(User user, String message) {
            throw missing(variable);
        }

        @Override
        public Conversation open(User user) {
            throw missing(variable);
        }
    }
}
