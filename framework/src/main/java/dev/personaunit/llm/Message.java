package dev.personaunit.llm;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One turn of a chat. */
public final class Message {

    /** Who speaks. */
    public enum Role {
        SYSTEM,
        USER,
        ASSISTANT
    }

    private final Role role;
    private final String text;

    private Message(Role role, String text) {
        this.role = role;
        this.text = Objects.requireNonNull(text, "text");
    }

    /** Instructions for the model. */
    public static Message system(String text) {
        return new Message(Role.SYSTEM, text);
    }

    /** What the user says. */
    public static Message user(String text) {
        return new Message(Role.USER, text);
    }

    /** What the model said earlier. */
    public static Message assistant(String text) {
        return new Message(Role.ASSISTANT, text);
    }

    /** Who speaks. */
    public Role role() {
        return role;
    }

    /** What they say. */
    public String text() {
        return text;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Message that && role == that.role && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return Objects.hash(role, text);
    }

    @Override
    public String toString() {
        return role + ": " + text;
    }
}
