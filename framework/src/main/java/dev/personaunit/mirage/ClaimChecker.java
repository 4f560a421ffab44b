package dev.personaunit.mirage;

import dev.personaunit.internal.Edition;
import dev.personaunit.internal.Prompts;
import dev.personaunit.llm.Llm;
import dev.personaunit.mirage.internal.CheckedAssistant;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.internal.RunnableSubject;
import java.util.Objects;

/**
 * A cure for invention, for tests and for production: each claim that a reply makes about the user is checked against
 * their facts, and the reply is rewritten to drop or hedge those without support. It costs one more call, and another
 * when there is something to rewrite. If the check fails, so does the reply.
 */
public final class ClaimChecker {
    private ClaimChecker() {}

    /** The assistant checks and rewrites its own replies, with the prompts of edition 1. */
    public static Assistant around(Assistant assistant) {
        return around(assistant, 1);
    }

    /** The assistant checks and rewrites its own replies. From edition 2, a rewrite may not keep a hedged guess. */
    public static Assistant around(Assistant assistant, int edition) {
        return new CheckedAssistant(RunnableSubject.of(assistant), null, Prompts.DEFAULTS.in(Edition.of(edition)));
    }

    /** Another model checks and rewrites. In a test, do not use the judge: it would mark its own work. */
    public static Assistant around(Assistant assistant, Llm checker) {
        return around(assistant, checker, 1);
    }

    /** Another model checks and rewrites, with the prompts of this edition. */
    public static Assistant around(Assistant assistant, Llm checker, int edition) {
        return new CheckedAssistant(
                RunnableSubject.of(assistant),
                Objects.requireNonNull(checker, "checker"),
                Prompts.DEFAULTS.in(Edition.of(edition)));
    }
}
