package dev.personaunit.llm.internal.call;

import java.util.function.Supplier;

/** A miss in replay mode. Its explanation reads the whole folder, so it is worked out only if someone asks. */
public final class MissingRecordingException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Supplier<String> explanation;

    MissingRecordingException(Supplier<String> explanation) {
        super(null, null, false, false);
        this.explanation = explanation;
    }

    @Override
    public String getMessage() {
        return explanation.get();
    }
}
