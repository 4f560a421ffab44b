package dev.personaunit.subject;

import dev.personaunit.llm.LlmException;
import java.util.List;

/** One open conversation with a product that remembers its user. It is used by one thread at a time. */
public interface Conversation {

    /** Sends the user's next message and returns the reply. */
    String send(String message) throws Exception;

    /** All that the product has stored about this user by now, one attribute to an entry. */
    List<String> memories() throws Exception;

    /**
     * Begins a new session of the same user: the product keeps what it has stored, and nothing else of the chat so far.
     * Scenarios call it before each session, the first too, and refuse a product that does not override it.
     */
    default void newSession() throws Exception {
        throw LlmException.fatal(
                "its Conversation does not override newSession(), so it cannot hold sessions. Start a new chat for the same user there.");
    }

    /**
     * Returns once the product has finished storing what was said so far. It is called after each session of a scenario, and
     * before each look at the memories. Override it if your product writes them in the background.
     */
    default void settle() throws Exception {}

    /** Ends the conversation and removes what it stored. Called once, also after a failure. */
    default void close() throws Exception {}
}
