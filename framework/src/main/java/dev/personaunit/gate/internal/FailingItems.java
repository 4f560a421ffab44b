package dev.personaunit.gate.internal;

import dev.personaunit.internal.Text;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.GateContext;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.metric.internal.MetricDefinition;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.stats.Tally;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The items that a failure shows. */
public final class FailingItems {
    private static final int MOST = 3;
    private static final int EXCERPT = 240;

    private FailingItems() {}

    /** The items that do most to push a metric past a gate. */
    static <O extends Outcome> String worst(
            EvaluationResult<O> result, GateContext context, MetricDefinition<O> metric, boolean tooHigh) {
        MetricDefinition<O> counted = counted(result, metric);
        ToLongFunction<ItemResult<O>> harm = item -> harm(counted, item.outcomes(), tooHigh || !metric.isCounted());
        List<ItemResult<O>> worst = result.ran().stream()
                .filter(item -> !item.outcomes().isEmpty())
                .filter(item -> counted.scale() != Scale.RATE || harm.applyAsLong(item) > 0)
                .sorted(Comparator.comparingLong(harm).reversed())
                .toList();
        return worst.isEmpty() ? "" : "Worst items:\n" + show(result, context, counted, tooHigh, worst);
    }

    /** The metric by which items answer for this one. */
    static <O extends Outcome> MetricDefinition<O> counted(EvaluationResult<O> result, MetricDefinition<O> metric) {
        return metric.isCounted() ? metric : result.headline();
    }

    /** The first few items in full, the ids of more, and the command that reruns the first. */
    static <O extends Outcome> String show(
            EvaluationResult<O> result,
            GateContext context,
            MetricDefinition<O> metric,
            boolean tooHigh,
            List<ItemResult<O>> items) {
        return show(result, context, metric, tooHigh, items, BeforeAndAfter.NONE);
    }

    /** The same for items that got worse, each with the approved replies that differ. */
    static <O extends Outcome> String showWorse(
            Pairing<O> pairing, GateContext context, MetricDefinition<O> metric, List<ItemResult<O>> items) {
        BeforeAndAfter replies = BeforeAndAfter.of(
                pairing, context.approvedFile(), items.stream().limit(MOST).toList());
        return show(pairing.result(), context, metric, metric.higherIsWorse(), items, replies);
    }

    private static <O extends Outcome> String show(
            EvaluationResult<O> result,
            GateContext context,
            MetricDefinition<O> metric,
            boolean tooHigh,
            List<ItemResult<O>> items,
            BeforeAndAfter replies) {
        StringBuilder text = new StringBuilder();
        for (ItemResult<O> item : items.subList(0, Math.min(MOST, items.size()))) {
            text.append(describe(result, metric, tooHigh, item).indent(2));
            if (replies.items().containsKey(item.id())) {
                for (BeforeAndAfter.Pair pair :
                        replies.of(item.id(), worstRepeat(metric, tooHigh, item).repeat())) {
                    if (pair.differs() && pair.approved() != null) {
                        text.append("    approved " + pair.label() + ": "
                                + pair.approved().brief(EXCERPT) + "\n");
                    }
                }
            }
        }
        if (items.size() > MOST) {
            text.append("  Also: " + Text.some(ItemResult.ids(items.subList(MOST, items.size()))) + "\n");
        }
        return text + rerun(context.rerun(), items.get(0).id(), metric.name());
    }

    /** An item's error, or else its worst repeat. */
    public static <O extends Outcome> String describe(
            EvaluationResult<O> result, MetricDefinition<O> metric, boolean tooHigh, ItemResult<O> item) {
        return item.error()
                .map(error -> item.id() + " is in error. " + error)
                .orElseGet(() -> result.scoring().view().describe(worstRepeat(metric, tooHigh, item), metric.name()));
    }

    private static <O extends Outcome> O worstRepeat(MetricDefinition<O> metric, boolean tooHigh, ItemResult<O> item) {
        return Collections.max(
                item.outcomes(), Comparator.comparingLong(outcome -> harm(metric, List.of(outcome), tooHigh)));
    }

    /** With a metric, for tests that would not fail on one item by themselves. */
    public static String rerun(String command, String id, @Nullable String failOn) {
        return ("Rerun one item: " + command).strip() + " " + Text.shellWord("-Dpersonaunit.items=" + id)
                + (failOn == null ? "" : " " + Text.shellWord("-Dpersonaunit.failOn=" + failOn));
    }

    public static <O extends Outcome> long harm(MetricDefinition<O> metric, List<O> outcomes, boolean tooHigh) {
        Tally tally = metric.tally(outcomes);
        return tooHigh ? tally.count() : tally.of() - tally.count();
    }
}
