package dev.personaunit.suite.internal.file;

import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.internal.Remote;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.Conversation;
import dev.personaunit.subject.MemoryAssistant;
import dev.personaunit.subject.User;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Stands between a run and a model or service of a suite file. It keeps keys from the environment out of errors and
 * recordings, and lets a key be missing until a call is sent, so that replay needs none.
 */
final class KeyGuard {
    private interface Call<T, E extends Exception> {
        T send() throws E;
    }

    private final Variables variables;
    private final List<String> unset = new ArrayList<>();

    KeyGuard(Variables variables) {
        this.variables = variables;
    }

    /** Any variable in a header may be a key, whatever its name. */
    String header(Yaml value) {
        return value.text(unset::add);
    }

    /** A URL, or a text in a body. */
    String text(Yaml value) {
        return value.text(variable -> {
            if (!Variables.namesKey(variable)) {
                throw value.needs(variable);
            }
            unset.add(variable);
        });
    }

    Llm around(Llm model) {
        return new Model(model);
    }

    Assistant around(Assistant service) {
        return service instanceof MemoryAssistant remembering ? new Remembering(remembering) : new Service(service);
    }

    private <T, E extends Exception> T guard(Call<T, E> call) throws E {
        if (!unset.isEmpty()) {
            throw LlmException.fatal("its requests need the environment variable " + unset.get(0) + ". Set it.");
        }
        try {
            return call.send();
        } catch (LlmException e) {
            String message = variables.hide(String.valueOf(e.getMessage()));
            throw e.isFatal() ? LlmException.fatal(message) : LlmException.ofCall(message);
        }
    }

    private final class Model implements Llm, Remote {
        private final Llm model;

        Model(Llm model) {
            this.model = model;
        }

        @Override
        public LlmReply reply(LlmRequest request) {
            return guard(() -> model.reply(request));
        }

        @Override
        public boolean canSend() {
            return unset.isEmpty() && ((Remote) model).canSend();
        }

        @Override
        public Optional<String> fingerprint() {
            return model.fingerprint().map(variables::digest);
        }

        @Override
        public String name() {
            return variables.hide(model.name());
        }
    }

    private class Service implements Assistant, Remote {
        private final Assistant service;

        Service(Assistant service) {
            this.service = service;
        }

        @Override
        public String reply(User user, String message) throws Exception {
            return guard(() -> service.reply(user, message));
        }
    }

    private final class Remembering extends Service implements MemoryAssistant {
        private final MemoryAssistant remembering;

        Remembering(MemoryAssistant service) {
            super(service);
            this.remembering = service;
        }

        @Override
        public Conversation open(User user) throws Exception {
            Conversation conversation = guard(() -> remembering.open(user));
            return new Conversation() {
                @Override
                public String send(String message) throws Exception {
                    return guard(() -> conversation.send(message));
                }

                @Override
                public List<String> memories() throws Exception {
                    return guard(conversation::memories);
                }

                @Override
                public void close() throws Exception {
                    guard(() -> {
                        conversation.close();
                        return conversation;
                    });
                }
            };
        }
    }
}
