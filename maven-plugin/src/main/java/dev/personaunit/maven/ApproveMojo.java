package dev.personaunit.maven;

import dev.personaunit.goal.internal.ApproveGoal;
import org.apache.maven.plugins.annotations.Mojo;

/** Makes the last run the approved one, which regression gates compare against. Refuses a run that was partial, stopped early or had too many errors, and one whose files have changed since. Reads personaunit.suite, .output and .approvedDir. */
@Mojo(name = "approve", requiresProject = false, threadSafe = true)
public final class ApproveMojo extends SuiteMojo {
    @Override
    protected void run() {
        ApproveGoal.run(reactor(), suite());
    }
}
