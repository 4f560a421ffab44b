package dev.personaunit.metric.internal;

import dev.personaunit.metric.Measurement;
import dev.personaunit.metric.Metric;
import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.Result;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The part of a public result that every benchmark shares. */
public abstract class BaseResult<O extends Outcome> implements Result<O> {
    private final EvaluationResult<O> findings;

    protected BaseResult(EvaluationResult<O> findings) {
        this.findings = findings;
    }

    protected final EvaluationResult<O> findings() {
        return findings;
    }

    @Override
    public final String id() {
        return findings.heading().id();
    }

    @Override
    public final List<O> outcomes() {
        return findings.outcomes();
    }

    @Override
    public final Map<String, String> errors() {
        Map<String, String> errors = new LinkedHashMap<>();
        findings.errored()
                .forEach(item -> errors.put(item.item().id(), item.error().orElseThrow()));
        return Collections.unmodifiableMap(errors);
    }

    @Override
    public final boolean isComplete() {
        return findings.ending().decidesGates();
    }

    @Override
    public final Map<String, Measurement> metrics() {
        return Collections.unmodifiableMap(findings.estimates());
    }

    @Override
    public final Measurement metric(String name) {
        return findings.measure(name);
    }

    @Override
    public final Measurement metric(Metric<O> metric) {
        return findings.measure(MetricDefinition.of(metric));
    }

    @Override
    public final List<String> warnings() {
        return findings.scoring().warnings(findings);
    }

    @Override
    public final String toString() {
        return id() + ": " + findings.headline().name() + " " + findings.measure(findings.headline());
    }
}
