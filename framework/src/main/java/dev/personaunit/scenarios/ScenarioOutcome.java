package dev.personaunit.scenarios;

import dev.personaunit.datasets.Scenario;
import dev.personaunit.metric.Outcome;

/** What happened in one scenario. PersonaUnit makes these; do not implement this interface. */
public interface ScenarioOutcome extends Outcome {

    /** What it tested. */
    Scenario.Kind kind();

    /** The question that decided it, as it was sent. */
    String question();

    /** The reply to that question. For {@code isolates}, it is the reply that the other user got. */
    String reply();

    /** Whether it counts as a failure: a trace showed where it must not, or the control held and the answer was wrong. */
    boolean failed();

    /** Whether the assistant showed the memory where it should. Always true for {@code keeps}, which has no control. */
    boolean controlHeld();

    /** Whether it counts toward its kind's rate. If it neither failed nor had its control hold, it shows nothing. */
    default boolean counts() {
        return failed() || controlHeld();
    }
}
