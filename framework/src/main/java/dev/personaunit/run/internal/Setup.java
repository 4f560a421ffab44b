package dev.personaunit.run.internal;

import dev.personaunit.internal.Prompts;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.RecordingEndpoint;
import dev.personaunit.llm.internal.call.Prices;
import dev.personaunit.subject.internal.Respondent;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The models of a suite, and the limits on calling them.
 *
 * @param timeout for one call to the user's own code
 */
public record Setup(
        Respondent subject,
        @Nullable Llm judge,
        Prompts prompts,
        List<RecordingEndpoint> endpoints,
        int concurrency,
        int judgeConcurrency,
        long maxCalls,
        Duration timeout,
        @Nullable Prices subjectPrices,
        @Nullable Prices judgePrices) {

    /** What must be the same for two runs' judgements to be comparable. */
    public @Nullable String judgeIdentity() {
        return judge == null ? null : judge.fingerprint().orElse(judge.name()) + ", prompts " + prompts.judgeHash();
    }
}
