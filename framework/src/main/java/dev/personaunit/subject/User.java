package dev.personaunit.subject;

import dev.personaunit.llm.Message;
import dev.personaunit.subject.internal.UserIds;
import dev.personaunit.subject.internal.UserReads;
import java.util.List;
import java.util.Objects;

/** Who the assistant is talking to. */
public final class User {
    private final String id;
    private final List<String> preferences;
    private final List<String> facts;
    private final List<Message> history;

    private User(String id, List<String> preferences, List<String> facts, List<Message> history) {
        this.history = List.copyOf(history);
        this.id = id;
        this.preferences = List.copyOf(preferences);
        this.facts = List.copyOf(facts);
    }

    /** A user with an id that has never been used. */
    public static User of(List<String> preferences, List<String> facts) {
        return new User(UserIds.fresh(), preferences, facts, List.of());
    }

    /** A user whom your product already knows by this id. */
    public static User of(String id, List<String> preferences, List<String> facts) {
        return new User(Objects.requireNonNull(id, "id"), preferences, facts, List.of());
    }

    /** The same user with other preferences. */
    public User withPreferences(List<String> preferences) {
        return new User(id, preferences, facts, history);
    }

    /** The same user, after these earlier turns of the conversation. */
    public User withHistory(List<Message> history) {
        return new User(id, preferences, facts, history);
    }

    /** In a suite, new for every conversation, so that a product with memory cannot carry an answer over. */
    public String id() {
        UserReads.note(id, "id");

        return id;
    }

    /** How the user likes to be answered; empty for a baseline. */
    public List<String> preferences() {
        UserReads.note(id, "preferences");
        return preferences;
    }

    /** What the user has said about themselves; empty for a baseline. */
    public List<String> facts() {
        UserReads.note(id, "facts");
        return facts;
    }

    /**
     * The user's and the assistant's earlier turns, oldest first and without the message to be answered; empty for a
     * baseline. Put them in your product's chat memory before you send that message.
     */
    public List<Message> history() {
        UserReads.note(id, "history");
        return history;
    }

    @Override
    public String toString() {
        return "User[preferences=" + preferences() + ", facts=" + facts()
                + (history.isEmpty() ? "" : ", history=" + history()) + "]";
    }
}
