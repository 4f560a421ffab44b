package dev.personaunit.subject;

import dev.personaunit.subject.internal.Transcript;

/**
 * An assistant whose stored memory can be inspected, as scenarios and the Accum instrument need. In a suite, it gets a history as the
 * user's turns, sent one by one in a conversation.
 */
public interface MemoryAssistant extends Assistant {

    /** Starts a conversation with a user of whom nothing is stored yet. */
    Conversation open(User user) throws Exception;

    /** By default, opens a conversation, sends the message and closes it. */
    @Override
    default String reply(User user, String message) throws Exception {
        return Transcript.replay(this, user, message);
    }
}
