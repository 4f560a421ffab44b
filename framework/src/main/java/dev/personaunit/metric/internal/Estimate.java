package dev.personaunit.metric.internal;

import dev.personaunit.internal.Text;
import dev.personaunit.metric.Measurement;
import dev.personaunit.stats.Tally;
import dev.personaunit.stats.internal.Interval;
import dev.personaunit.stats.internal.Intervals;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A measurement. */
public record Estimate(Scale scale, double value, double low, double high, Optional<Tally> tally)
        implements Measurement {

    static Estimate of(Scale scale, double value, Optional<Interval> interval, Optional<Tally> tally) {
        return new Estimate(
                scale,
                value,
                interval.map(Interval::low).orElse(Double.NaN),
                interval.map(Interval::high).orElse(Double.NaN),
                tally);
    }

    /** Pools the clusters' counts. */
    public static Estimate pooled(Scale scale, List<Tally> clusters) {
        Tally total = Tally.sum(clusters);
        Optional<Interval> interval = total.of() == 0
                ? Optional.empty()
                : scale == Scale.RATE ? Optional.of(Intervals.rate(clusters)) : Intervals.mean(clusters);
        return of(scale, total.ratio(), interval, Optional.of(total));
    }

    /** One pooled figure minus another, whose lists hold the same clusters in the same order. */
    public static Estimate pairedDifference(Scale scale, List<Tally> first, List<Tally> second) {
        Estimate a = pooled(scale, first);
        Estimate b = pooled(scale, second);
        Interval interval =
                Intervals.pairedDifference(first, new Interval(a.low, a.high), second, new Interval(b.low, b.high));
        return of(scale == Scale.RATE ? Scale.GAP : scale, a.value - b.value, Optional.of(interval), Optional.empty());
    }

    /** The counts and the interval, as far as there are any. */
    public String evidence() {
        return evidence("");
    }

    /** The same, with the noun for what the denominator counts, unless that is empty. */
    public String evidence(String unit) {
        List<String> parts = new ArrayList<>();
        tally.ifPresent(counts -> parts.add(Text.number(counts.count())
                + (scale == Scale.RATE ? " of " : " over ")
                + (unit.isEmpty() ? Text.number(counts.of()) : Text.count(counts.of(), unit))));
        parts.add(
                Double.isNaN(low) ? "no interval" : "95% interval " + scale.format(low) + " to " + scale.format(high));
        return String.join("; ", parts);
    }

    @Override
    public String toString() {
        return scale.format(value) + " (" + evidence() + ")";
    }
}
