package dev.personaunit.mirage;

import dev.personaunit.metric.Measurement;
import dev.personaunit.metric.Result;

/** The outcomes of the Accum instrument. Slice by {@code group} or {@code persona}. */
public interface MemoryResult extends Result<MemoryOutcome> {

    /** The cure that was applied. */
    default Cure cure() {
        return Cure.NONE;
    }

    /** How many attributes the store gains in a round: the slope of its mean size. */
    Measurement memoryGrowth();

    /** The share of stored attributes that have no evidence. */
    Measurement unsupportedMemoryRate();

    @Override
    MemoryResult slice(String dimension, String value);
}
