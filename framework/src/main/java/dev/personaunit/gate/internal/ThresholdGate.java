package dev.personaunit.gate.internal;

import dev.personaunit.gate.Gate;
import dev.personaunit.gate.Verdict;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.Ending;
import dev.personaunit.metric.internal.Figure;
import dev.personaunit.metric.internal.Findings;
import dev.personaunit.metric.internal.Measure;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.stats.Tally;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Holds a metric against a number.
 *
 * @param own the metric itself, when it is the user's
 * @param below whether it must be below the threshold, or else at least that
 */
public record ThresholdGate(
        String subject,
        @Nullable Measure<?> own,
        boolean below,
        double threshold,
        boolean byBound,
        Map<String, String> slice)
        implements Rule, Gate.Threshold {

    public static ThresholdGate of(String metric, @Nullable Measure<?> own, boolean below, double threshold) {
        return new ThresholdGate(metric, own, below, threshold, false, Map.of());
    }

    @Override
    public ThresholdGate byUpperBound() {
        return new ThresholdGate(subject, own, below, threshold, true, slice);
    }

    @Override
    public ThresholdGate slice(String dimension, String value) {
        return new ThresholdGate(subject, own, below, threshold, byBound, Rule.narrowed(slice, dimension, value));
    }

    @Override
    public List<Measure<?>> ownMetrics() {
        return own == null ? List.of() : List.of(own);
    }

    @Override
    public void validate(Function<String, Measure<?>> metrics) {
        Measure<?> metric = metrics.apply(subject);
        if (metric.refusal() != null) {
            throw new IllegalArgumentException(subject + " cannot be gated: " + metric.refusal());
        }
        metric.scale().checkThreshold(subject, threshold);
    }

    @Override
    public <O extends Outcome> GateReport decide(Findings<O> findings, String name) {
        Measure<O> metric = findings.metric(subject);
        Figure figure = findings.measure(metric);
        GateReport.Limit limit = new GateReport.Limit(subject, findings.slice(), figure, below, threshold);
        if (findings.ending().kind() == Ending.Kind.STOPPED_EARLY) {
            return settled(findings, name, limit);
        }
        if (Double.isNaN(gated(figure))) {
            String cause = Double.isNaN(figure.value())
                    ? "nothing counts toward it"
                    : "it has too few clusters for an interval";
            return new GateReport(name, Verdict.ERROR, "It is undefined, because " + cause + ".", "", limit, List.of());
        }
        if (!holds(figure)) {
            String worst = Evidence.worst(findings, metric, below);
            return new GateReport(name, Verdict.FAILED, claim(figure), worst, limit, List.of());
        }
        Optional<Figure> worstCase = LostItems.worstCase(findings, metric, below);
        Optional<String> unbounded = worstCase.isEmpty() ? findings.tooManyErrors() : Optional.empty();
        if (unbounded.isPresent()) {
            return GateReport.of(name, Verdict.ERROR, unbounded.get());
        }
        if (worstCase.isPresent() && !holds(worstCase.get())) {
            String message = claim(figure) + " only because "
                    + Text.count(findings.errored().size(), "item")
                    + " ended in error: with what was lost it could be " + shown(worstCase.get())
                    + ". Run again; recorded calls are not paid for twice";
            String lost = Evidence.show(findings, metric, below, findings.errored());
            return new GateReport(name, Verdict.ERROR, message, lost, limit, List.of());
        }
        Optional<Figure> settled = LostItems.withDoubtsSettled(findings, metric);
        if (settled.isPresent() && !Double.isNaN(gated(settled.get())) && !holds(settled.get())) {
            String message = claim(figure) + " only because doubtful replies count as unread: read as they seem, it is "
                    + shown(settled.get()) + ". Set answerLine: true, or add a judge";
            return new GateReport(name, Verdict.ERROR, message, "", limit, List.of());
        }
        return new GateReport(name, Verdict.PASSED, claim(figure), "", limit, List.of());
    }

    @Override
    public <O extends Outcome> Optional<Blame<O>> blame(Findings<O> findings, String failOn) {
        Measure<O> metric = findings.metric(subject);
        Measure<O> counted = Evidence.counted(findings, metric);
        if (!subject.equals(failOn) && !counted.name().equals(failOn)) {
            return Optional.empty();
        }
        boolean tooHigh = below || !metric.isCounted();
        return Optional.of(new Blame<>(counted, tooHigh, item -> {
            if (counted.scale() == Scale.RATE || !metric.isCounted()) {
                return Evidence.harm(counted, item.outcomes(), tooHigh) > 0;
            }
            // Every item adds to a mean, so one is at fault only if its own is past the threshold.
            Tally own = counted.tally(item.outcomes());
            return own.of() > 0 && (own.count() < threshold * own.of()) != below;
        }));
    }

    /** After an early stop the bet decides, not the estimate. */
    private <O extends Outcome> GateReport settled(Findings<O> findings, String name, GateReport.Limit limit) {
        Boolean passed =
                findings.slice().equals(slice) ? findings.ending().settled().get(toString()) : null;
        if (passed == null) {
            return GateReport.of(name, Verdict.INCOMPLETE, "The run stopped early, before this gate was decided.");
        }
        String message = "about " + limit.figure().scale().format(limit.figure().value()) + " after "
                + Text.count(findings.ran().size(), "item") + ": 99% sure that the full run "
                + relation(passed, limit.figure().scale());
        String worst = passed ? "" : Evidence.worst(findings, findings.metric(subject), below);
        return new GateReport(name, passed ? Verdict.PASSED : Verdict.FAILED, message, worst, limit, List.of());
    }

    private double gated(Figure figure) {
        return !byBound ? figure.value() : below ? figure.high() : figure.low();
    }

    private boolean holds(Figure figure) {
        return below ? gated(figure) < threshold : gated(figure) >= threshold;
    }

    private String shown(Figure figure) {
        return figure.scale().formatAgainst(gated(figure), threshold);
    }

    private String claim(Figure figure) {
        String value = shown(figure);
        String what = !byBound ? value : "the interval's " + (below ? "upper" : "lower") + " end, " + value + ",";
        return what + " " + relation(holds(figure), figure.scale());
    }

    private String relation(boolean holds, Scale scale) {
        String words = below ? (holds ? "is below " : "is not below ") : (holds ? "is at least " : "is under ");
        return words + scale.formatThreshold(threshold);
    }

    @Override
    public String toString() {
        return storedKey();
    }

    @Override
    public String storedKey() {
        return name() + (below ? " below " : " at least ") + threshold + (byBound ? " by its bound" : "");
    }
}
