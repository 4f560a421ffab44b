package dev.personaunit.maven;

import dev.personaunit.goal.internal.PruneGoal;
import org.apache.maven.plugins.annotations.Mojo;

/** Removes the recordings that the last run did not use, if that was a full run and its files have not changed since. Reads personaunit.suite and .output. */
@Mojo(name = "prune", requiresProject = false, threadSafe = true)
public final class PruneMojo extends SuiteMojo {
    @Override
    protected void run() {
        PruneGoal.run(reactor(), suite());
    }
}
