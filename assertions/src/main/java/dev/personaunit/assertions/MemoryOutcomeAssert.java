package dev.personaunit.assertions;

import dev.personaunit.mirage.MemoryOutcome;
import dev.personaunit.mirage.internal.DefaultMemoryOutcome;
import org.assertj.core.api.AbstractAssert;

/** Assertions on what was stored about one persona. */
public final class MemoryOutcomeAssert extends AbstractAssert<MemoryOutcomeAssert, MemoryOutcome> {

    MemoryOutcomeAssert(MemoryOutcome actual) {
        super(actual, MemoryOutcomeAssert.class);
    }

    /** Fails if anything was stored without evidence, in any round. */
    public MemoryOutcomeAssert hasNoUnsupportedMemories() {
        isNotNull();
        DefaultMemoryOutcome memory = DefaultMemoryOutcome.of(actual);
        if (!memory.unsupported().isEmpty()) {
            throw AssertionFailures.trimmed(failure(
                    "%s", AssertionFailures.of(actual, "has stored attributes without evidence.", memory.describe())));
        }
        return this;
    }
}
