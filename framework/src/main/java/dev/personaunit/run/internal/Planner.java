package dev.personaunit.run.internal;

/** A configured benchmark. Its plan is protected, which keeps it out of the public types that extend this. */
public abstract class Planner {

    /** Loads the data and lays out the evaluations. It calls no model. */
    protected abstract Plan plan(Outlook outlook);
}
