package dev.personaunit.gate.internal;

import dev.personaunit.gate.GateResult;
import dev.personaunit.gate.Verdict;

/** A gate's result that knows whether the test to which it was handed has looked at it. */
final class WatchedResult implements GateResult {
    private final GateReport report;
    private volatile boolean seen;

    WatchedResult(GateReport report) {
        this.report = report;
    }

    boolean wasSeen() {
        return seen;
    }

    @Override
    public String name() {
        return report.name();
    }

    @Override
    public Verdict verdict() {
        return look().verdict();
    }

    @Override
    public String message() {
        return look().message();
    }

    @Override
    public String explanation() {
        return look().explanation();
    }

    @Override
    public String toString() {
        return look().toString();
    }

    private GateReport look() {
        seen = true;
        return report;
    }
}
