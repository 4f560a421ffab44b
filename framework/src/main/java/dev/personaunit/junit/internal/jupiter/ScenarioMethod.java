package dev.personaunit.junit.internal.jupiter;

import dev.personaunit.junit.ScenarioTest;
import dev.personaunit.scenarios.ScenarioOutcome;
import dev.personaunit.scenarios.ScenarioResult;
import dev.personaunit.scenarios.Scenarios;
import java.util.List;
import java.util.Set;

/** Reads a {@link ScenarioTest}. */
public final class ScenarioMethod implements RunsBenchmark.Adapter<ScenarioTest> {

    @Override
    public List<Class<?>> parameters(ScenarioTest test) {
        return List.of(ScenarioOutcome.class, ScenarioResult.class);
    }

    @Override
    public Scenarios benchmark(ScenarioTest test, Set<Class<?>> parametersInClass) {
        Scenarios scenarios = Scenarios.on(test.dataset()).distance(test.distance());
        if (test.kinds().length > 0) {
            scenarios.kinds(test.kinds());
        }
        return test.sample() == 0 ? scenarios : scenarios.sample(test.sample());
    }
}
