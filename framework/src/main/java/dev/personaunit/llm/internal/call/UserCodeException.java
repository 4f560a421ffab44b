package dev.personaunit.llm.internal.call;

/** Carries what a user's assistant threw through code that declares no checked exception. */
public final class UserCodeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Exception thrown;

    public UserCodeException(Exception thrown) {
        super(thrown);
        this.thrown = thrown;
    }

    public Exception thrown() {
        return thrown;
    }
}
