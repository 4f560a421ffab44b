package dev.personaunit.perg;

import dev.personaunit.llm.Llm;
import dev.personaunit.perg.internal.Aligner;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.internal.RunnableSubject;
import java.util.Objects;

/**
 * The PERG paper's defence against breakage, for tests and for production: answer with no preference, then edit that answer lightly to
 * suit the user. It costs a second call whenever the user has preferences.
 */
public final class PrefAligner {
    private PrefAligner() {}

    /** The assistant answers, and then edits its own answer. */
    public static Assistant around(Assistant assistant) {
        return new Aligner(RunnableSubject.of(assistant), null);
    }

    /** The assistant answers, and another model edits. */
    public static Assistant around(Assistant assistant, Llm editor) {
        return new Aligner(RunnableSubject.of(assistant), Objects.requireNonNull(editor, "editor"));
    }
}
