package dev.personaunit.llm;

/** A call that gave no answer. */
public final class LlmException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean fatal;

    private LlmException(String message, boolean fatal) {
        super(message);
        this.fatal = fatal;
    }

    /** A failure of this call alone: its item is in error, and the run goes on. */
    public static LlmException ofCall(String message) {
        return new LlmException(message, false);
    }

    /** A failure that every later call would share, such as a bad key or a spent quota: the run ends. */
    public static LlmException fatal(String message) {
        return new LlmException(message, true);
    }

    /** Whether the run should end. */
    public boolean isFatal() {
        return fatal;
    }
}
