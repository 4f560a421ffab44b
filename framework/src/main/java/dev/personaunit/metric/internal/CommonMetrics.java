package dev.personaunit.metric.internal;

import dev.personaunit.llm.LlmReply.Finish;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.MetricDefinition.Trait;
import dev.personaunit.stats.Tally;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Metrics that any benchmark can have. */
public final class CommonMetrics {
    public static final String UNSTABLE_RATE = "unstableRate";

    private CommonMetrics() {}

    /** The share of items whose repeats do not all agree on this. */
    public static <O extends Outcome> MetricDefinition<O> unstableRate(Function<O, ?> verdict) {
        return MetricDefinition.<O>perItem(
                        UNSTABLE_RATE,
                        Scale.RATE,
                        repeats -> repeats.size() < 2
                                ? Tally.NONE
                                : Tally.of(
                                        repeats.stream().map(verdict).distinct().count() > 1))
                .meaning("Items whose repeats disagree")
                .per("item");
    }

    public static <O extends Outcome> MetricDefinition<O> refusalRate(Function<O, List<Finish>> endings) {
        return share("refusalRate", "Replies that were refusals", Finish.REFUSED, endings);
    }

    public static <O extends Outcome> MetricDefinition<O> cutOffRate(Function<O, List<Finish>> endings) {
        return share("cutOffRate", "Replies that were cut off", Finish.CUT_OFF, endings);
    }

    /** How many of something an outcome has on average. */
    public static <O extends Outcome> MetricDefinition<O> average(String name, ToLongFunction<O> amount) {
        return MetricDefinition.perOutcome(name, Scale.AMOUNT, outcome -> Tally.of(amount.applyAsLong(outcome), 1));
    }

    /** One pooled rate minus another. */
    public static <O extends Outcome> MetricDefinition<O> gap(
            String name, Function<O, Tally> one, Function<O, Tally> other) {
        return MetricDefinition.derived(name, Scale.GAP, all -> pooled(all, one) - pooled(all, other));
    }

    private static <O> double pooled(List<O> outcomes, Function<O, Tally> tally) {
        return Tally.sum(outcomes.stream().map(tally).toList()).ratio();
    }

    private static <O extends Outcome> MetricDefinition<O> share(
            String name, String meaning, Finish finish, Function<O, List<Finish>> endings) {
        return MetricDefinition.rate(
                        name, endings.andThen(all -> Tally.of(Collections.frequency(all, finish), all.size())))
                .meaning(meaning, Trait.SIDE_NOTE, Trait.COUNTS_ENDINGS)
                .per("reply");
    }
}
