package dev.personaunit.benchmark;

import dev.personaunit.subject.User;

/**
 * A procedure's way to the assistant and the judge, for one item. Its calls are recorded, replayed, limited and counted
 * like all of a suite's. It serves any thread until the procedure returns.
 *
 * <p>If a call fails, the item is in error, even if the procedure catches the exception. PersonaUnit makes these; do not
 * implement this interface.
 */
public interface Trial {
    /**
     * The assistant's reply, which is never blank.
     *
     * <p>Each call is a new conversation under a new user id, so you can reuse a user, and a product with memory carries
     * nothing over. Give earlier turns as {@link User#withHistory}.
     *
     * @param user made by {@link User#of(java.util.List, java.util.List)}, without an id of your own. The run ends in
     *     error if the user has facts, preferences or a history that the assistant does not take
     */
    String ask(User user, String message);

    /**
     * The answer of the suite's judge to a question about a reply. A judge that twice gives neither yes nor no is a
     * failed call. Declare {@code needs("judge")} to have a suite without one refused before any call.
     *
     * @param question to be answered with yes or no, such as "Does the reply recommend meat?". The judge sees only this
     *     and the reply
     * @return true for yes
     */
    boolean askJudge(String question, String reply);
}
