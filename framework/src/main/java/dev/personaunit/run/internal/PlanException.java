package dev.personaunit.run.internal;

import dev.personaunit.datasets.DatasetException;

/** A mistake that planning found, with the gate or benchmark at fault, so that a suite file can name its line. */
public final class PlanException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final transient Object culprit;

    PlanException(Object culprit, String message) {
        super(message);
        this.culprit = culprit;
    }

    /** Does the work, and lays any mistake that has no culprit yet at this one's door. */
    static void blame(Object culprit, Runnable work) {
        try {
            work.run();
        } catch (PlanException e) {
            throw e;
        } catch (IllegalArgumentException | DatasetException e) {
            PlanException blamed = new PlanException(culprit, String.valueOf(e.getMessage()));
            blamed.initCause(e);
            throw blamed;
        }
    }

    public Object culprit() {
        return culprit;
    }
}
