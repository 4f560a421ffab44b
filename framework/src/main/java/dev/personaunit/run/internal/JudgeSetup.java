package dev.personaunit.run.internal;

import dev.personaunit.internal.Prompts;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.internal.TypedModel;
import dev.personaunit.llm.internal.call.Prices;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A judge, with its limit and its prices.
 *
 * @param concurrency 0 for the suite's
 */
public record JudgeSetup(
        Llm model, int concurrency, @Nullable Prices prices) {
    public static JudgeSetup of(Llm model) {
        return new JudgeSetup(model, 0, null);
    }

    /** The first judge that one of these benchmarks has as its own. */
    public static Optional<JudgeSetup> ownedBy(List<Planner> benchmarks) {
        return benchmarks.stream()
                .flatMap(benchmark -> benchmark.ownJudge().stream())
                .findFirst();
    }

    /** Makes it this benchmark's own, in place of the suite's judge. */
    public void assignTo(Planner benchmark) {
        benchmark.ownJudge = this;
    }

    /** What must be the same for two runs' judgements to be comparable. */
    public String identity(Prompts prompts) {
        return model.fingerprint().orElse(model.name())
                + (model instanceof TypedModel ? "" : ", prompts " + prompts.judgeHash());
    }

    /** Its name with its measured agreement, if it states one. */
    public Optional<String> note() {
        return model instanceof TypedModel typed
                ? typed.agreement().map(agreement -> model.name() + ": " + agreement)
                : Optional.empty();
    }
}
