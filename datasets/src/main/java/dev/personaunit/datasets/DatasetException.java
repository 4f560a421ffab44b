package dev.personaunit.datasets;

import org.jspecify.annotations.Nullable;

/** A dataset cannot be used. The message names the cause and the remedy, and for a file its name and line. */
public final class DatasetException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Creates an exception whose message is fit to show to the user. */
    public DatasetException(String message) {
        super(message);
    }

    /** Creates an exception whose message is fit to show to the user, with the failure behind it. */
    public DatasetException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
