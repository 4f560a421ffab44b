package dev.personaunit.maven;

import dev.personaunit.goal.internal.RunGoal;
import org.apache.maven.plugins.annotations.Mojo;

/** Runs suite files without JUnit, with or without a POM. Fails unless each passes, or is just the shard or the items that were asked for. Reads personaunit.suite, .mode (auto, replay, refresh or live), .items, .shard, .inputs, .output and .approvedDir. */
@Mojo(name = "run", requiresProject = false, threadSafe = true)
public final class RunMojo extends SuiteMojo {
    @Override
    protected void run() {
        RunGoal.run(reactor(), suite());
    }
}
