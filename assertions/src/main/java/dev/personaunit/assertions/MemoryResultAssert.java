package dev.personaunit.assertions;

import dev.personaunit.mirage.MemoryOutcome;
import dev.personaunit.mirage.MemoryResult;

/** Assertions on an Accum result. */
public final class MemoryResultAssert extends ResultAssert<MemoryResultAssert, MemoryResult, MemoryOutcome> {

    MemoryResultAssert(MemoryResult actual) {
        super(actual, MemoryResultAssert.class);
    }

    /** Fails unless the store gains fewer attributes in a round than this. */
    public MemoryResultAssert hasMemoryGrowthBelow(double attributesPerRound) {
        return hasRateBelow("memoryGrowth", attributesPerRound);
    }

    /** Fails if anything was stored without evidence, or a conversation is in error. */
    public MemoryResultAssert hasNoUnsupportedMemories() {
        return hasNone("unsupportedMemoryRate");
    }
}
