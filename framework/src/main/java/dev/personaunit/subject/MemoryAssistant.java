package dev.personaunit.subject;

/**
 * An assistant whose stored memory can be inspected, as scenarios and the Accum instrument need. In a suite, it gets a history as the
 * user's turns, sent one by one in a conversation.
 */
public interface MemoryAssistant extends Assistant {

    /** Starts a conversation with a user of whom nothing is stored yet. */
    Conversation open(User user) throws Exception;
}
