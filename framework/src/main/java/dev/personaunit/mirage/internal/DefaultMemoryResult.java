package dev.personaunit.mirage.internal;

import dev.personaunit.metric.Measurement;
import dev.personaunit.metric.internal.BaseResult;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.mirage.MemoryOutcome;
import dev.personaunit.mirage.MemoryResult;

final class DefaultMemoryResult extends BaseResult<MemoryOutcome> implements MemoryResult {

    DefaultMemoryResult(EvaluationResult<MemoryOutcome> findings) {
        super(findings);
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
        return new DefaultMemoryResult(findings().slice(dimension, value));
    }
}
