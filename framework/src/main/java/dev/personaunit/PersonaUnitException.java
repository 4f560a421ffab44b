package dev.personaunit;

/** A suite cannot run as written, or a stored file cannot be used. The message names the place and the remedy. */
public final class PersonaUnitException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** An error with this message. */
    public PersonaUnitException(String message) {
        super(message);
    }

    /** An error with this message and cause. */
    public PersonaUnitException(String message, Throwable cause) {
        super(message, cause);
    }
}
