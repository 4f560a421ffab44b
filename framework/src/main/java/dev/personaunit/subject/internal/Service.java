package dev.personaunit.subject.internal;

import dev.personaunit.llm.internal.Remote;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.Conversation;
import dev.personaunit.subject.User;
import java.util.Optional;

/** A product behind HTTP. It can be talked with even if it cannot list its memories, as a {@code MemoryAssistant} can. */
public interface Service extends Assistant, Remote {

    Conversation open(User user) throws Exception;

    /** Present if its calls cannot tell users and sessions apart: what they lack, and the remedy. */
    Optional<String> whyNoSessions();
}
