package dev.personaunit.subject;

import java.util.List;

/** One open conversation with a product that remembers its user. It is used by one thread at a time. */
public interface Conversation {

    /** Sends the user's next message and returns the reply. */
    String send(String message) throws Exception;

    /** All that the product has stored about this user by now, one attribute to an entry. */
    List<String> memories() throws Exception;

    /** Ends the conversation and removes what it stored. Called once, also after a failure. */
    default void close() throws Exception {}
}
