package dev.personaunit.llm.internal.call;

/** The run has ended, so this item was not finished. It is not the item's error. */
public final class RunStoppedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    RunStoppedException(String message) {
        super(message, null, false, false);
    }
}
