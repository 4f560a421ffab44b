package dev.personaunit.metric.internal;

import java.util.Map;

/**
 * How an evaluation ended.
 *
 * @param settled after an early stop: whether each decided gate, by its description, passed
 */
public record Ending(Kind kind, String reason, Map<String, Boolean> settled) {
    public static final Ending FULL = new Ending(Kind.FULL, "");

    /** From best to worst. */
    public enum Kind {
        FULL,
        STOPPED_EARLY,
        SHARD,
        /** Only some items or tests were asked for. */
        SELECTION,
        BUDGET_SPENT,
        ABORTED
    }

    public Ending(Kind kind, String reason) {
        this(kind, reason, Map.of());
    }

    public boolean decidesGates() {
        return kind == Kind.FULL || kind == Kind.STOPPED_EARLY;
    }

    /** Whether the run was meant to go on, so that the build must fail. */
    public boolean isCutShort() {
        return kind == Kind.BUDGET_SPENT || kind == Kind.ABORTED;
    }
}
