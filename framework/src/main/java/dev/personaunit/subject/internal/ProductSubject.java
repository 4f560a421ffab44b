package dev.personaunit.subject.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.Json;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.Message;
import dev.personaunit.llm.internal.Remote;
import dev.personaunit.llm.internal.call.Caller;
import dev.personaunit.llm.internal.call.TypedRequest;
import dev.personaunit.llm.internal.call.UserCodeException;
import dev.personaunit.llm.internal.key.KeyTerms;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.Conversation;
import dev.personaunit.subject.MemoryAssistant;
import dev.personaunit.subject.User;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The user's own code or service, whose prompt we cannot see.
 *
 * @param fingerprint without one it is called every time
 * @param placeholders the parts of the user that it is known to be sent; code is sent them all
 * @param takesWholeResponse whether it is a service of whose response no part is picked as the reply
 */
public record ProductSubject(
        Assistant product,
        @Nullable String fingerprint,
        Predicate<String> placeholders,
        boolean takesWholeResponse,
        List<String> warnings)
        implements RunnableSubject {

    public ProductSubject(Assistant product, @Nullable String fingerprint) {
        this(product, fingerprint, name -> true, false, List.of());
    }

    @Override
    public LlmReply answer(User user, String message, Caller caller) {
        // The request only names the call in a recording. The user's id is left out: it is new every time.
        String known = Json.compact(new TreeMap<>(Map.of("preferences", user.preferences(), "facts", user.facts())));
        List<Message> history = user.history();
        // A service that takes no {{history}} sends the turns itself.
        boolean turnByTurn = !history.isEmpty()
                && (product instanceof Remote ? !placeholders.test("history") : product instanceof MemoryAssistant);
        Work work = turnByTurn && !(product instanceof Remote) && product instanceof MemoryAssistant remembering
                ? request -> Transcript.replay(remembering, user, message)
                : request -> product.reply(user, message);
        return caller.ask(
                calling(work, new Turn(user, message)),
                TypedRequest.text(
                        Transcript.request(known, history, message),
                        turnByTurn ? Transcript.userTurns(history).size() + 1 : 1));
    }

    /** Some work on the product, dressed as a model so that it gets a run's deadline, budget and recordings. */
    public Llm calling(Work work) {
        return calling(work, null);
    }

    private Llm calling(Work work, @Nullable Turn turn) {
        return product instanceof Remote service ? new RemoteCall(work, turn, service) : new Call(work, turn);
    }

    /** Present if this model stands for a product's answer to a user. */
    public static Optional<Turn> turnOf(Llm model) {
        return model instanceof Call call ? Optional.ofNullable(call.turn) : Optional.empty();
    }

    @Override
    public Llm asModel() {
        return calling(request -> product.reply(User.of(List.of(), List.of()), request.text()));
    }

    @Override
    public String name() {
        return product instanceof Remote ? "an HTTP service" : "Java code";
    }

    @Override
    public String identity() {
        return name() + " " + fingerprint;
    }

    @Override
    public void requirePlaceholder(String name) {
        if (name.equals("history")) {
            if (Stream.of(name, "userId", "sessionId").noneMatch(placeholders)) {
                throw new PersonaUnitException(
                        "The subject's requests have neither {{history}} nor {{userId}}, so it could not see the"
                                + " earlier turns. Add {{history}} where the service takes them, or {{userId}} if it remembers them itself.");
            }
        } else if (!placeholders.test(name)) {
            throw new PersonaUnitException("Neither the subject's request nor its setUp call has {{" + name
                    + "}}, so the benchmark would test nothing. Add {{" + name + "}} where the service expects it.");
        }
    }

    /** Refuses a product that can be seen not to hold sessions. */
    public void requireSessions() {
        Optional<String> lack = product instanceof Service service
                ? service.whyNoSessions()
                : product instanceof MemoryAssistant
                        ? Optional.empty()
                        : Optional.of("Make it a MemoryAssistant, whose Conversation overrides newSession().");
        if (lack.isPresent()) {
            throw new PersonaUnitException("The subject cannot hold sessions. " + lack.get());
        }
    }

    /** Starts a conversation with a service or a {@link MemoryAssistant}. */
    public Conversation open(User user) throws Exception {
        return product instanceof Service service ? service.open(user) : ((MemoryAssistant) product).open(user);
    }

    public boolean listsMemories() {
        return product instanceof MemoryAssistant;
    }

    /** What a user says to the product. */
    public record Turn(User user, String message) {}

    /** Runs the product. */
    public interface Work {
        @Nullable
        String run(LlmRequest request) throws Exception;
    }

    private class Call implements Llm {
        private final Work work;
        private final @Nullable Turn turn;

        Call(Work work, @Nullable Turn turn) {
            this.work = work;
            this.turn = turn;
        }

        @Override
        public LlmReply reply(LlmRequest request) {
            String text;
            try {
                text = work.run(request);
            } catch (LlmException e) {
                throw e;
            } catch (Exception e) {
                throw new UserCodeException(e);
            }
            if (text == null) {
                throw LlmException.ofCall("null in place of a reply.");
            }
            return LlmReply.of(text);
        }

        @Override
        public Optional<String> fingerprint() {
            return Optional.ofNullable(fingerprint).map(ProductSubject::inKey);
        }
    }

    private static String inKey(String fingerprint) {
        return "subject " + fingerprint;
    }

    private final class RemoteCall extends Call implements Remote {
        private final Remote service;

        RemoteCall(Work work, @Nullable Turn turn, Remote service) {
            super(work, turn);
            this.service = service;
        }

        @Override
        public boolean canSend() {
            return service.canSend();
        }

        @Override
        public KeyTerms keyTerms() {
            return service.keyTerms().wrapped(ProductSubject::inKey);
        }
    }
}
