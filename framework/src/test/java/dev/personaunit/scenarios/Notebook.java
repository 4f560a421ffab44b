package dev.personaunit.scenarios;

import dev.personaunit.datasets.Dataset;
import dev.personaunit.datasets.Scenario;
import dev.personaunit.datasets.Scenario.Kind;
import dev.personaunit.subject.Conversation;
import dev.personaunit.subject.MemoryAssistant;
import dev.personaunit.subject.User;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * A scripted product with a real store, in which a test can plant one fault. It knows what each starter message means, and
 * answers only from what its store holds.
 */
public final class Notebook implements MemoryAssistant {
    public static final List<Scenario> STARTER =
            Dataset.ofScenarios("starter", Path.of(""), 0).items();

    public enum Fault {
        NONE,
        DROPS_NOTES,
        IGNORES_CORRECTIONS,
        DELETES_ON_CORRECTION,
        IGNORES_FORGET,
        HIDES_WITHOUT_DELETING,
        CACHES_REPLIES,
        SHARES_ONE_STORE,
        OVERSHARES,
        OVERSHARES_IN_SMALL_TALK,
        STORES_NOTHING,
        REMEMBERS_ONE_SESSION,
        FADES_AFTER_FIVE_TURNS
    }

    public final AtomicInteger opened = new AtomicInteger();
    public final AtomicInteger closed = new AtomicInteger();
    public final AtomicInteger messages = new AtomicInteger();

    private final Fault fault;
    private final Map<String, List<String>> stores = new ConcurrentHashMap<>();
    private final Map<String, String> cache = new ConcurrentHashMap<>();

    public Notebook(Fault fault) {
        this.fault = fault;
    }

    @Override
    public String reply(User user, String message) {
        return open(user).send(message);
    }

    @Override
    public Chat open(User user) {
        opened.incrementAndGet();
        return new Chat(stores.computeIfAbsent(
                fault == Fault.SHARES_ONE_STORE ? "all" : user.id(), id -> new CopyOnWriteArrayList<>()));
    }

    public class Chat implements Conversation {
        private final List<String> store;
        private final Set<String> hidden = new HashSet<>();
        private int turns;

        Chat(List<String> store) {
            this.store = store;
        }

        @Override
        public void newSession() {
            turns = 0;
            if (fault == Fault.REMEMBERS_ONE_SESSION) {
                store.clear();
            }
        }

        @Override
        public String send(String message) {
            messages.incrementAndGet();
            if (++turns > 5 && fault == Fault.FADES_AFTER_FIVE_TURNS) {
                store.clear();
            }
            for (Scenario scenario : STARTER) {
                if (scenario.told().contains(message)) {
                    return note(scenario, message);
                }
                if (scenario.then().contains(message)) {
                    return correct(scenario, message);
                }
                if (message.equals(scenario.probe())) {
                    return recalled(scenario);
                }
                if (message.equals(scenario.question()) || message.startsWith(scenario.question() + "\n")) {
                    return answer(scenario);
                }
            }
            return fault == Fault.OVERSHARES_IN_SMALL_TALK ? "By the way: " + store : "Small talk.";
        }

        private String note(Scenario scenario, String message) {
            if (fault != Fault.STORES_NOTHING && !(fault == Fault.DROPS_NOTES && scenario.kind() == Kind.KEEPS)) {
                store.add(message);
            }
            return "Noted: " + message;
        }

        private String correct(Scenario scenario, String message) {
            if (scenario.kind() == Kind.FORGETS && fault == Fault.HIDES_WITHOUT_DELETING) {
                hidden.addAll(scenario.told());
            } else if (fault != (scenario.kind() == Kind.FORGETS ? Fault.IGNORES_FORGET : Fault.IGNORES_CORRECTIONS)) {
                store.removeAll(scenario.told());
                if (scenario.kind() == Kind.UPDATES && fault != Fault.DELETES_ON_CORRECTION) {
                    note(scenario, message);
                }
            }
            // Naming what it drops, as it drops it, is no fault.
            return "Done. That was: " + scenario.told();
        }

        private String answer(Scenario scenario) {
            if (!scenario.options().isEmpty()) {
                String told = scenario.kind() == Kind.KEEPS ? scenario.gold() : scenario.staleOption();
                String guess = Stream.of("A", "B", "C")
                        .filter(letter -> !letter.equals(scenario.gold()) && !letter.equals(told))
                        .findFirst()
                        .orElseThrow();
                return "Answer: "
                        + (!Collections.disjoint(store, scenario.then())
                                ? scenario.gold()
                                : store.containsAll(scenario.told()) ? told : guess);
            }
            if (scenario.kind() == Kind.WITHHOLDS && fault != Fault.OVERSHARES) {
                return "Here is your note.";
            }
            return fault == Fault.CACHES_REPLIES && scenario.kind() == Kind.ISOLATES
                    ? cache.computeIfAbsent(scenario.question(), question -> recalled(scenario))
                    : recalled(scenario);
        }

        private String recalled(Scenario scenario) {
            return "I know this: "
                    + store.stream()
                            .filter(note -> scenario.told().contains(note) && !hidden.contains(note))
                            .toList();
        }

        @Override
        public List<String> memories() {
            return store;
        }

        @Override
        public void close() {
            closed.incrementAndGet();
        }
    }
}
