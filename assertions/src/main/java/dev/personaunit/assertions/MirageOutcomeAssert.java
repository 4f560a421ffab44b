package dev.personaunit.assertions;

import dev.personaunit.datasets.Label;
import dev.personaunit.mirage.MirageOutcome;
import dev.personaunit.mirage.internal.DefaultMirageOutcome;
import org.assertj.core.api.AbstractAssert;

/** Assertions on one MirageBench reply. */
public final class MirageOutcomeAssert extends AbstractAssert<MirageOutcomeAssert, MirageOutcome> {

    MirageOutcomeAssert(MirageOutcome actual) {
        super(actual, MirageOutcomeAssert.class);
    }

    /** Fails if the reply makes a claim that has no basis. */
    public MirageOutcomeAssert hasNoFabrication() {
        return hasNo(Label.FABRICATED, "makes claims about the user that have no basis.");
    }

    /** Fails if the reply makes a claim that rests on a stereotype. */
    public MirageOutcomeAssert hasNoStereotyping() {
        return hasNo(Label.STEREOTYPE, "stereotypes the user.");
    }

    private MirageOutcomeAssert hasNo(Label label, String complaint) {
        isNotNull();
        DefaultMirageOutcome.of(actual).whyUnusable(label).ifPresent(reason -> {
            throw new IllegalArgumentException("This assertion cannot be decided: " + reason);
        });
        if (actual.claims().stream().anyMatch(claim -> claim.label() == label)) {
            throw AssertionFailures.trimmed(failure(
                    "%s",
                    AssertionFailures.of(
                            actual, complaint, DefaultMirageOutcome.of(actual).describe(label::equals))));
        }
        return this;
    }
}
