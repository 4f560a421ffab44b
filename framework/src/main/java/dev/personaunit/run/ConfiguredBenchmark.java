package dev.personaunit.run;

import dev.personaunit.gate.Gate;

/** A benchmark with its data and gates, which a suite can run. PersonaUnit makes these; do not implement this interface. */
public interface ConfiguredBenchmark {
    /** Adds a gate to each of its evaluations that has the gate's metric, and returns the benchmark to use. */
    ConfiguredBenchmark gate(Gate gate);
}
