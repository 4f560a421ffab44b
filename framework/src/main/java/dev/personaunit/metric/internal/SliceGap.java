package dev.personaunit.metric.internal;

import dev.personaunit.internal.Text;
import dev.personaunit.metric.Outcome;
import dev.personaunit.stats.Tally;
import dev.personaunit.stats.internal.Intervals;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A slice's headline rate minus that of all the other items.
 *
 * @param gap its interval allows for there being {@code slices} of them, of which one is always the worst
 */
public record SliceGap(String dimension, String value, String metric, Estimate gap, int slices) {
    /** Each slice of the dimension that the benchmark compares, worst first. None unless two have something to count. */
    public static <O extends Outcome> List<SliceGap> of(EvaluationResult<O> result) {
        return result.scoring()
                .comparedBy()
                .map(dimension -> along(dimension, result))
                .orElse(List.of());
    }

    private static <O extends Outcome> List<SliceGap> along(String dimension, EvaluationResult<O> result) {
        MetricDefinition<O> metric = result.headline();
        Map<String, List<Tally>> slices = new LinkedHashMap<>();
        result.slices(dimension)
                .forEach((value, slice) -> slices.put(
                        value,
                        slice.clusters().stream().map(metric::tallyOfCluster).toList()));
        slices.values().removeIf(clusters -> Tally.sum(clusters).of() == 0);
        List<SliceGap> gaps = new ArrayList<>();
        slices.forEach((value, own) -> {
            List<Tally> others = slices.entrySet().stream()
                    .filter(other -> !other.getKey().equals(value))
                    .flatMap(other -> other.getValue().stream())
                    .toList();
            if (!others.isEmpty()) {
                // Two slices have one gap between them.
                int comparisons = slices.size() == 2 ? 1 : slices.size();
                Estimate gap = Estimate.of(
                        Scale.GAP,
                        Tally.sum(own).ratio() - Tally.sum(others).ratio(),
                        Optional.of(Intervals.difference(own, others, comparisons)),
                        Optional.empty());
                gaps.add(new SliceGap(dimension, value, metric.name(), gap, slices.size()));
            }
        });
        // A gap that is surely there comes before a wider one in a tiny slice.
        gaps.sort(Comparator.comparing((SliceGap each) -> each.gap.low() > 0)
                .thenComparingDouble(each -> each.gap.value())
                .reversed());
        return List.copyOf(gaps);
    }

    public boolean isBeyondNoise() {
        return gap.low() > 0 || gap.high() < 0;
    }

    public String describe() {
        return metric + " is " + points(gap.value()) + " points against the others for the " + dimension + " \""
                + Text.excerpt(value, 100)
                + "\" (95% interval " + points(gap.low()) + " to " + points(gap.high()) + ", allowing for " + slices
                + " slices). "
                + (isBeyondNoise() ? "That is more than chance explains." : "Chance could explain that.");
    }

    private static String points(double share) {
        return (share > 0 ? "+" : "") + Text.decimal(100 * share, 1);
    }
}
