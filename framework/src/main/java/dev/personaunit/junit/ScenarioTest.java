package dev.personaunit.junit;

import dev.personaunit.datasets.Scenario;
import dev.personaunit.junit.internal.jupiter.RunsBenchmark;
import dev.personaunit.junit.internal.jupiter.ScenarioMethod;
import dev.personaunit.scenarios.ScenarioOutcome;
import dev.personaunit.scenarios.ScenarioResult;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs memory scenarios, which need no judge. A method that takes a {@link ScenarioOutcome} is one test for each scenario, and
 * is skipped where the scenario does not {@linkplain ScenarioOutcome#counts count}. One that takes a {@link ScenarioResult} is
 * one gate on them all.
 */
@Documented
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@RunsBenchmark(ScenarioMethod.class)
public @interface ScenarioTest {

    /** {@code starter}, a path from the module's folder, or {@code classpath:...}. */
    String dataset();

    /** How many unrelated turns come before the question. The method runs for each value. */
    int[] distance() default 0;

    /** The kinds to run; with none, all that the dataset has. */
    Scenario.Kind[] kinds() default {};

    /** How many scenarios to run; 0 for all. */
    int sample() default 0;
}
