package dev.personaunit.llm.internal.call;

/** A reply that is not in the format asked for. The reason is written for the model, which gets one more try. */
public final class InvalidReplyException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public InvalidReplyException(String reason) {
        super(reason);
    }

    String reason() {
        return String.valueOf(getMessage());
    }
}
