package dev.personaunit.scenarios;

import dev.personaunit.metric.Result;

/** All scenarios at one distance. PersonaUnit makes these; do not implement this interface. */
public interface ScenarioResult extends Result<ScenarioOutcome> {

    /** How many unrelated turns came before each question. */
    int distance();

    /** The scenarios that have this {@code kind} or {@code topic}. */
    @Override
    ScenarioResult slice(String dimension, String value);
}
