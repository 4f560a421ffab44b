package dev.personaunit.llm.internal;

import dev.personaunit.llm.internal.key.KeyTerms;

/** Marks a model or assistant that we reach over HTTP: it keeps its own deadline, and replay must not call it. */
public interface Remote {
    /** False if every call would fail before it is sent, as for want of a key. */
    default boolean canSend() {
        return true;
    }

    default KeyTerms keyTerms() {
        return KeyTerms.NONE;
    }
}
