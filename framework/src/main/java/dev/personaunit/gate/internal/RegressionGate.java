package dev.personaunit.gate.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.gate.Gate;
import dev.personaunit.gate.Verdict;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.Findings;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.metric.internal.Measure;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.metric.internal.Scoring;
import dev.personaunit.stats.Tally;
import dev.personaunit.stats.internal.SwapTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compares a result with the approved run, by a paired swap test on each guarded metric.
 *
 * @param named built-in metrics to guard beside the benchmark's defaults
 */
public record RegressionGate(List<String> named, List<Measure<?>> ownMetrics, Map<String, String> slice)
        implements Rule {
    private static final double WEAK = 0.10;

    @Override
    public String subject() {
        return "noRegression";
    }

    @Override
    public Gate slice(String dimension, String value) {
        return new RegressionGate(named, ownMetrics, Rule.narrowed(slice, dimension, value));
    }

    public List<String> guarded(Scoring<?> scoring) {
        return Stream.concat(scoring.guarded().stream(), extras()).distinct().toList();
    }

    @Override
    public void validate(Function<String, Measure<?>> metrics) {
        extras().map(metrics).forEach(metric -> {
            if (!metric.isCounted() || metric.refusal() != null) {
                throw new IllegalArgumentException("noRegression cannot compare " + metric.name() + ": "
                        + Objects.requireNonNullElse(metric.refusal(), "it is not a count over a count."));
            }
        });
    }

    @Override
    public <O extends Outcome> GateReport decide(Findings<O> findings, String name) {
        if (findings.terms().approving()) {
            return GateReport.of(
                    name, Verdict.INCOMPLETE, "This run is being approved, so it is compared with nothing.");
        }
        // A slice can hold all of a run's errors, and the swap test has no worst case for them.
        Optional<String> errors = findings.tooManyErrors();
        if (errors.isPresent()) {
            return GateReport.of(name, Verdict.ERROR, errors.get());
        }
        List<Measure<O>> metrics =
                guarded(findings.scoring()).stream().map(findings::metric).toList();
        try {
            return compare(Comparability.pair(findings, metrics), metrics, name);
        } catch (PersonaUnitException e) {
            return GateReport.of(name, Verdict.ERROR, String.valueOf(e.getMessage()));
        }
    }

    private Stream<String> extras() {
        return Stream.concat(named.stream(), ownMetrics.stream().map(Measure::name));
    }

    private static <O extends Outcome> GateReport compare(Pairing<O> pairing, List<Measure<O>> metrics, String name) {
        Findings<O> findings = pairing.findings();
        int comparisons = metrics.size() + findings.otherComparisons();
        List<GateReport.Change> changes = new ArrayList<>();
        List<String> details = new ArrayList<>();
        for (Measure<O> metric : metrics) {
            SwapTest.Comparison comparison = test(pairing, metric, comparisons);
            List<ItemResult<O>> worse = pairing.moved(metric, true);
            GateReport.Change change = new GateReport.Change(
                    metric.name(), metric.scale(), comparison, ids(worse), ids(pairing.moved(metric, false)));
            changes.add(change);
            if (comparison.regressed()) {
                details.add(metric.name() + ", newly broken: " + listed(change.worse()) + "; newly fixed: "
                        + listed(change.better()));
                if (details.size() == 1 && !worse.isEmpty()) {
                    details.add(Evidence.show(findings, metric, metric.higherIsWorse(), worse));
                }
            }
        }
        boolean regressed = !details.isEmpty();
        if (regressed) {
            details.add("If the change is meant, " + Comparability.APPROVE);
        }
        Set<String> unpaired = pairing.unpaired();
        String message = changes.stream()
                        .filter(change -> !regressed || change.comparison().regressed())
                        .map(RegressionGate::describe)
                        .collect(Collectors.joining("; "))
                + (unpaired.isEmpty() ? "" : ". Not compared: " + Text.some(unpaired));
        return new GateReport(
                name, regressed ? Verdict.FAILED : Verdict.PASSED, message, String.join("\n", details), null, changes);
    }

    private static <O extends Outcome> SwapTest.Comparison test(
            Pairing<O> pairing, Measure<O> metric, int comparisons) {
        List<Tally> before = pairing.before(metric);
        List<Tally> after = pairing.after(metric);
        if (Tally.sum(before).of() == 0 || Tally.sum(after).of() == 0) {
            throw new PersonaUnitException(metric.name() + " is undefined in "
                    + (Tally.sum(after).of() == 0 ? "this" : "the approved") + " run: nothing counts toward it.");
        }
        int clusters = (int) IntStream.range(0, before.size())
                .filter(i -> before.get(i).of() + after.get(i).of() > 0)
                .count();
        if (!SwapTest.canFail(clusters, comparisons)) {
            throw new PersonaUnitException("Only " + clusters + " paired questions or personas count toward "
                    + metric.name() + ", so the test could never fail. Use a larger sample.");
        }
        return SwapTest.compare(
                before,
                after,
                metric.higherIsWorse(),
                comparisons,
                pairing.findings().terms().seed());
    }

    private static String describe(GateReport.Change change) {
        SwapTest.Comparison comparison = change.comparison();
        Scale scale = change.scale();
        String move = scale.format(comparison.approved()) + " to " + scale.format(comparison.current());
        if (comparison.regressed()) {
            return change.metric() + " got worse, from " + move + " (p = " + Text.decimal(comparison.pValue(), 4) + ")";
        }
        double smallest = comparison.minimumDetectableChange();
        if (scale == Scale.RATE && smallest > 1) {
            return change.metric() + " " + move + " (too few items to be sure of seeing a change)";
        }
        String size = scale == Scale.RATE ? Text.decimal(100 * smallest, 1) + " points" : scale.format(smallest);
        return change.metric() + " " + move + " (smallest change it could have seen: " + size + ")";
    }

    /** Warns of a pass that could have missed a large change. */
    public static Optional<String> weakness(GateReport gate) {
        List<String> weak = gate.changes().stream()
                .filter(change ->
                        change.scale() == Scale.RATE && change.comparison().minimumDetectableChange() > WEAK)
                .map(GateReport.Change::metric)
                .toList();
        return gate.verdict() != Verdict.PASSED || weak.isEmpty()
                ? Optional.empty()
                : Optional.of(gate.name() + " could miss a change of over 10 points in " + Text.some(weak)
                        + ". Use more items; personaunit:estimate says how many.");
    }

    private static <O> List<String> ids(List<ItemResult<O>> items) {
        return items.stream().map(item -> item.item().id()).toList();
    }

    private static String listed(List<String> ids) {
        return ids.isEmpty() ? "none" : Text.some(ids);
    }

    @Override
    public String toString() {
        return storedKey();
    }

    @Override
    public String storedKey() {
        return name() + " " + extras().toList();
    }
}
