package dev.personaunit.run.internal;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A configured benchmark. Its plan is protected, which keeps it out of the public types that extend this. */
public abstract class Planner {

    @Nullable
    JudgeSetup ownJudge;

    /** Loads the data and lays out the evaluations. It calls no model. */
    protected abstract Plan plan(SuiteSettings outlook);

    /** The judge that it was given in place of the suite's. */
    protected final Optional<JudgeSetup> ownJudge() {
        return Optional.ofNullable(ownJudge);
    }
}
