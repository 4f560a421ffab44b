package dev.personaunit.subject;

import dev.personaunit.datasets.internal.TextFiles;
import dev.personaunit.internal.Folders;
import dev.personaunit.internal.Prompts;
import dev.personaunit.internal.Template;
import dev.personaunit.llm.Llm;
import dev.personaunit.subject.internal.ModelAssistant;
import dev.personaunit.subject.internal.ProductSubject;
import dev.personaunit.subject.internal.RunnableSubject;
import java.nio.file.Path;

/**
 * The assistant under test: your product's code as a lambda, or a model with your product's prompt.
 *
 * <p>It is called from several threads at once, up to the suite's concurrency. If it throws, hangs, or returns null or
 * nothing, that item is in error.
 */
@FunctionalInterface
public interface Assistant {

    /** Answers this user's message. It opens a new conversation, or follows the turns in {@link User#history()}. */
    String reply(User user, String message) throws Exception;

    /** A model with a plain system prompt that passes on the user's preferences and facts. */
    static Assistant of(Llm model) {
        return new ModelAssistant(model, null, "The default prompt", Prompts.DEFAULTS);
    }

    /**
     * A model with your system prompt. PERG needs {@code {{preferences}}} in it, and MirageBench {@code {{facts}}};
     * each becomes a bulleted list, which is empty for a baseline.
     */
    static Assistant of(Llm model, String systemPrompt) {
        return new ModelAssistant(model, new Template(systemPrompt), "The subject's prompt", Prompts.DEFAULTS);
    }

    /** A model with the system prompt in this file; a relative path starts at the module's folder. */
    static Assistant of(Llm model, Path systemPrompt) {
        Path file = Folders.module().resolve(systemPrompt);
        return new ModelAssistant(model, new Template(TextFiles.read(file)), file.toString(), Prompts.DEFAULTS);
    }

    /**
     * Lets this assistant's replies be recorded. They are replayed, and your code is <em>not run</em>, until the
     * fingerprint changes, so it must cover all that shapes a reply. A recording endpoint has no such risk.
     */
    default Assistant withFingerprint(Fingerprint fingerprint) {
        if (this instanceof RunnableSubject) {
            throw new IllegalStateException("This assistant's requests are already the keys of its recordings."
                    + " Put the fingerprint on your own lambda or class, once, before you wrap it.");
        }
        return new ProductSubject(this, fingerprint.toString());
    }
}
