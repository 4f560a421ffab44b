package dev.personaunit.run.internal;

import dev.personaunit.internal.Prompts;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.internal.call.Ask;
import dev.personaunit.llm.internal.call.Caller;
import dev.personaunit.subject.User;
import dev.personaunit.subject.internal.Respondent;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a procedure works with, for one repeat.
 *
 * @param toSubject carries calls under the subject's limit and bill, as {@code toJudge} does for the judge
 */
public record Bench(
        Respondent subject,
        Caller toSubject,
        @Nullable Llm judge,
        Caller toJudge,
        Prompts prompts,
        int repeat,
        Memo memo) {

    /** The subject's answer to a new user. */
    public LlmReply ask(List<String> preferences, List<String> facts, String message) {
        return subject.answer(User.of(preferences, facts), message, toSubject);
    }

    public boolean hasJudge() {
        return judge != null;
    }

    public <T> T askJudge(Ask<T> ask) {
        return toJudge.ask(Objects.requireNonNull(judge, "judge"), ask);
    }

    /** Does the work once in this run and repeat, however many evaluations need it. */
    public <T> T once(Supplier<T> work, Object... key) {
        return memo.once(Map.entry(repeat, List.of(key)), work);
    }
}
