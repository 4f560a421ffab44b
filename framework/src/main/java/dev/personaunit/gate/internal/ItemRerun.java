package dev.personaunit.gate.internal;

import dev.personaunit.gate.Verdict;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.Ending;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.GateContext;
import dev.personaunit.metric.internal.ItemResult;
import java.util.List;
import java.util.Optional;

/** A gate on a partial run. It never passes, and under {@code personaunit.failOn} single items can fail it. */
public final class ItemRerun {
    private static final String CLEAR = "No selected item counts against it. Only a whole run can pass it.";

    private ItemRerun() {}

    static <O extends Outcome> GateReport check(
            AbstractGate gate, EvaluationResult<O> result, GateContext context, String name) {
        Optional<ItemsAtFault<O>> itemsAtFault = Optional.ofNullable(context.failOn())
                .filter(metric -> result.ending().kind() == Ending.Kind.SELECTION)
                .flatMap(metric -> gate.itemsAtFault(result, context, metric));
        if (itemsAtFault.isEmpty()) {
            return GateReport.of(name, Verdict.INCOMPLETE, result.ending().reason());
        }
        ItemsAtFault<O> rule = itemsAtFault.get();
        List<ItemResult<O>> atFault = result.ran().stream()
                .filter(item -> !item.errors().isEmpty() || rule.atFault().test(item))
                .toList();
        if (atFault.isEmpty()) {
            return GateReport.of(name, Verdict.INCOMPLETE, CLEAR);
        }
        String shown = FailingItems.show(result, context, rule.metric(), rule.tooHigh(), atFault);
        return GateReport.of(name, Verdict.FAILED, "Still at fault: " + Text.some(ItemResult.ids(atFault)), shown)
                .withItemsAtFault(atFault);
    }

    /** Present if none of a rerun's gates looked at its items. */
    public static Optional<String> warning(String failOn, List<GateReport> gates) {
        return gates.stream()
                        .allMatch(gate -> gate.verdict() == Verdict.INCOMPLETE
                                && !gate.message().equals(CLEAR))
                ? Optional.of("personaunit.failOn is " + failOn + ", and no gate is on that metric.")
                : Optional.empty();
    }
}
