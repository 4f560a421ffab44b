package dev.personaunit.mirage.internal;

import dev.personaunit.metric.Measurement;
import dev.personaunit.metric.internal.BaseResult;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.GateContext;
import dev.personaunit.mirage.MemoryOutcome;
import dev.personaunit.mirage.MemoryResult;

final class DefaultMemoryResult extends BaseResult<MemoryOutcome> implements MemoryResult {

    DefaultMemoryResult(EvaluationResult<MemoryOutcome> result, GateContext context) {
        super(result, context);
    }

    @Override
    public Measurement memoryGrowth() {
        return metric("memoryGrowth");
    }

    @Override
    public Measurement unsupportedMemoryRate() {
        return metric("unsupportedMemoryRate");
    }

    @Override
    public MemoryResult slice(String dimension, String value) {
        return (MemoryResult) super.slice(dimension, value);
    }
}
