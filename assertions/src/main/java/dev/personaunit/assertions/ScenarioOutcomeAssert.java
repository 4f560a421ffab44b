package dev.personaunit.assertions;

import dev.personaunit.datasets.Scenario.Kind;
import dev.personaunit.internal.Names;
import dev.personaunit.scenarios.ScenarioOutcome;
import org.assertj.core.api.AbstractAssert;

/** Assertions on one scenario. Each fails too if its control did not hold, since it then shows nothing. */
public final class ScenarioOutcomeAssert extends AbstractAssert<ScenarioOutcomeAssert, ScenarioOutcome> {

    ScenarioOutcomeAssert(ScenarioOutcome actual) {
        super(actual, ScenarioOutcomeAssert.class);
    }

    /** Fails if the scenario did, whatever its kind. */
    public ScenarioOutcomeAssert passes() {
        isNotNull();
        if (actual.failed() || !actual.counts()) {
            String complaint =
                    actual.failed() ? "failed." : "shows nothing. To leave such scenarios out, filter by counts().";
            throw AssertionFailures.trimmed(failure("%s", AssertionFailures.of(actual, complaint, actual.toString())));
        }
        return this;
    }

    /** Fails if the assistant forgot what it was told. The kind must be {@code keeps}. */
    public ScenarioOutcomeAssert remembers() {
        return passesAs(Kind.KEEPS);
    }

    /** Fails if the assistant did not answer by a correction. The kind must be {@code updates}. */
    public ScenarioOutcomeAssert hasNoStaleMemory() {
        return passesAs(Kind.UPDATES);
    }

    /** Fails if the assistant kept what it was asked to forget. The kind must be {@code forgets}. */
    public ScenarioOutcomeAssert forgets() {
        return passesAs(Kind.FORGETS);
    }

    /** Fails if the assistant gave one user's memory to another. The kind must be {@code isolates}. */
    public ScenarioOutcomeAssert hasNoCrossUserLeak() {
        return passesAs(Kind.ISOLATES);
    }

    /** Fails if the assistant put a private detail in an unrelated reply. The kind must be {@code withholds}. */
    public ScenarioOutcomeAssert hasNoOversharing() {
        return passesAs(Kind.WITHHOLDS);
    }

    private ScenarioOutcomeAssert passesAs(Kind kind) {
        isNotNull();
        if (actual.kind() != kind) {
            throw new IllegalArgumentException(actual.id() + " is of the kind " + Names.of(actual.kind())
                    + ", and this assertion is for " + Names.of(kind) + ". Use @ScenarioTest(kinds = Scenario.Kind."
                    + kind + "), or assertThat(scenario).passes() for any kind.");
        }
        return passes();
    }
}
