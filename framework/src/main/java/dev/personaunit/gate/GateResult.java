package dev.personaunit.gate;

/** One gate's verdict on one result. */
public interface GateResult {

    /** The metric with any slice, or {@code noRegression}. */
    String name();

    /** The verdict. */
    Verdict verdict();

    /** The reason in short, such as {@code 5.9% is below 10%}. */
    String message();

    /** The reason in full: counts, interval, the worst items, and the command that reruns one. */
    String explanation();
}
