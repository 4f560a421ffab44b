package dev.personaunit.subject;

/**
 * The assistant under test: your product's code as a lambda, or a model with your product's prompt.
 *
 * <p>It is called from several threads at once, up to the suite's concurrency. If it throws, hangs, or returns null or
 * nothing, that item is in error.
 */
@FunctionalInterface
public interface Assistant {

    /** Answers one message that opens a new conversation with this user. */
    String reply(User user, String message) throws Exception;
}
