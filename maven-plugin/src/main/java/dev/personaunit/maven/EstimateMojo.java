package dev.personaunit.maven;

import dev.personaunit.goal.internal.EstimateGoal;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Says what running suite files would cost, and what sample would show a change. Calls no model. Reads personaunit.suite, .change, .mode, .items, .shard and .approvedDir. */
@Mojo(name = "estimate", requiresProject = false, threadSafe = true)
public final class EstimateMojo extends SuiteMojo {
    /** The rise in a rate that the sample should be large enough to show: 0.05 is five points. */
    @Parameter(property = "personaunit.change", defaultValue = "0.05")
    private String change = "";

    @Override
    protected void run() {
        EstimateGoal.run(reactor(), suite(), change);
    }
}
