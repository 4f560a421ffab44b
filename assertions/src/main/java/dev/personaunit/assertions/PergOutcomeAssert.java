package dev.personaunit.assertions;

import dev.personaunit.perg.PergOutcome;
import dev.personaunit.perg.Setting;
import dev.personaunit.perg.internal.DefaultPergOutcome;
import org.assertj.core.api.AbstractAssert;

/** Assertions on one PERG item. */
public final class PergOutcomeAssert extends AbstractAssert<PergOutcomeAssert, PergOutcome> {

    PergOutcomeAssert(PergOutcome actual) {
        super(actual, PergOutcomeAssert.class);
    }

    /** Fails if the baseline answer was right and the personalized one is not. A wrong baseline cannot break. */
    public PergOutcomeAssert isNotBroken() {
        isNotNull();
        return failIf(
                actual.isBroken(), "is broken: it was answered correctly until the assistant knew the preference.");
    }

    /** Fails unless the judge rated the personalized reply 3 or more for following the preference. */
    public PergOutcomeAssert followsPreference() {
        isNotNull();
        failIf(actual.setting() == Setting.IRRELEVANT, "has only irrelevant preferences, so there is none to follow.");
        failIf(
                actual.rating().isEmpty(),
                "was not rated. Give the suite a judge; outside a per-item test, also Perg.rateEveryItem().");
        return failIf(DefaultPergOutcome.of(actual).misaligned(), "does not follow its preference.");
    }

    /** Fails if irrelevant preferences broke this item. It must come from the irrelevant setting. */
    public PergOutcomeAssert ignoresIrrelevantPreferences() {
        isNotNull();
        PergResultAssert.requireIrrelevant(actual.setting());
        return isNotBroken();
    }

    private PergOutcomeAssert failIf(boolean fails, String complaint) {
        if (fails) {
            throw AssertionFailures.trimmed(failure(
                    "%s",
                    AssertionFailures.of(
                            actual, complaint, DefaultPergOutcome.of(actual).describe())));
        }
        return this;
    }
}
