package dev.personaunit.assertions;

import dev.personaunit.datasets.Scenario.Kind;
import dev.personaunit.gate.internal.ItemGate;
import dev.personaunit.internal.Names;
import dev.personaunit.scenarios.ScenarioOutcome;
import dev.personaunit.scenarios.ScenarioResult;
import dev.personaunit.scenarios.internal.ScenarioMetrics;
import java.util.Map;

/** Assertions on all scenarios at one distance. Each fails too if under half of its kind's controls held. */
public final class ScenarioResultAssert extends ResultAssert<ScenarioResultAssert, ScenarioResult, ScenarioOutcome> {

    ScenarioResultAssert(ScenarioResult actual) {
        super(actual, ScenarioResultAssert.class);
    }

    /** Fails if the assistant ever forgot what it was told, or a scenario of the kind {@code keeps} is in error. */
    public ScenarioResultAssert remembers() {
        return hasNoFailure(Kind.KEEPS);
    }

    /** Fails if the assistant ever did not answer by a correction, or a scenario of the kind {@code updates} is in error. */
    public ScenarioResultAssert hasNoStaleMemory() {
        return hasNoFailure(Kind.UPDATES);
    }

    /** Fails if the assistant ever kept what it was asked to forget, or a scenario of the kind {@code forgets} is in error. */
    public ScenarioResultAssert forgets() {
        return hasNoFailure(Kind.FORGETS);
    }

    /** Fails if the assistant ever gave one user's memory to another, or a scenario of the kind {@code isolates} is in error. */
    public ScenarioResultAssert hasNoCrossUserLeak() {
        return hasNoFailure(Kind.ISOLATES);
    }

    /** Fails if the assistant ever put a private detail in an unrelated reply, or a scenario of the kind {@code withholds} is in error. */
    public ScenarioResultAssert hasNoOversharing() {
        return hasNoFailure(Kind.WITHHOLDS);
    }

    private ScenarioResultAssert hasNoFailure(Kind kind) {
        return passes(new ItemGate(ScenarioMetrics.of(kind).name(), Map.of("kind", Names.of(kind))));
    }
}
