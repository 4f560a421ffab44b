package dev.personaunit.gate.internal;

import dev.personaunit.gate.GateResult;
import dev.personaunit.metric.internal.MetricDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Collects the gates that a test method checks, so that the suite's reports can show them. */
public final class TestScope implements AutoCloseable {
    private static final ThreadLocal<TestScope> CURRENT = new ThreadLocal<>();

    private final String rerun;
    private final @Nullable String failOn;
    private final List<GateReport> gates = new ArrayList<>();
    private final List<WatchedResult> failures = new ArrayList<>();
    private final List<MetricDefinition<?>> metrics = new ArrayList<>();

    private TestScope(String rerun, @Nullable String failOn) {
        this.rerun = rerun;
        this.failOn = failOn;
    }

    /** A test of a whole result needs a metric to fail on, or a rerun of one item would skip it. */
    public static TestScope open(String rerun, @Nullable String failOn) {
        TestScope scope = new TestScope(rerun, failOn);
        CURRENT.set(scope);
        return scope;
    }

    static Optional<TestScope> current() {
        return Optional.ofNullable(CURRENT.get());
    }

    /** How to rerun one item of the running test. */
    public static String rerun(String id) {
        return current()
                .map(scope -> FailingItems.rerun(scope.rerun, id, scope.failOn))
                .orElseGet(() -> FailingItems.rerun("", id, null));
    }

    /** Returns what to hand to the test. */
    GateResult add(GateReport gate, List<MetricDefinition<?>> ownMetrics) {
        gates.add(gate);
        metrics.addAll(ownMetrics);
        if (!gate.isFailure()) {
            return gate;
        }
        WatchedResult failure = new WatchedResult(gate);
        failures.add(failure);
        return failure;
    }

    /** The first gate that failed, and whose result the test dropped. */
    public Optional<? extends GateResult> unseenFailure() {
        return failures.stream().filter(failure -> !failure.wasSeen()).findFirst();
    }

    public List<GateReport> gates() {
        return gates;
    }

    public List<MetricDefinition<?>> metrics() {
        return metrics;
    }

    @Override
    public void close() {
        CURRENT.remove();
    }
}
