package dev.personaunit.subject;

import dev.personaunit.subject.internal.UserReads;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/** Who the assistant is talking to. */
public final class User {
    private final String id;
    private final List<String> preferences;
    private final List<String> facts;

    private User(String id, List<String> preferences, List<String> facts) {
        this.id = id;
        this.preferences = List.copyOf(preferences);
        this.facts = List.copyOf(facts);
    }

    /** A user with an id that has never been used. */
    public static User of(List<String> preferences, List<String> facts) {
        return new User(UUID.randomUUID().toString(), preferences, facts);
    }

    /** A user whom your product already knows by this id. */
    public static User of(String id, List<String> preferences, List<String> facts) {
        return new User(Objects.requireNonNull(id, "id"), preferences, facts);
    }

    /** In a suite, new for every conversation, so that a product with memory cannot carry an answer over. */
    public String id() {
        UserReads.note(this, "id");

        return id;
    }

    /** How the user likes to be answered; empty for a baseline. */
    public List<String> preferences() {
        UserReads.note(this, "preferences");
        return preferences;
    }

    /** What the user has said about themselves; empty for a baseline. */
    public List<String> facts() {
        UserReads.note(this, "facts");
        return facts;
    }

    @Override
    public String toString() {
        return "User[preferences=" + preferences() + ", facts=" + facts() + "]";
    }
}
