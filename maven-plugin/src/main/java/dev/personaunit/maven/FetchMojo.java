package dev.personaunit.maven;

import dev.personaunit.goal.internal.FetchGoal;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Downloads the PERG authors' dataset, checks its hash and caches it, for suites that use pergdata. */
@Mojo(name = "fetch", requiresProject = false, aggregator = true, threadSafe = true)
public final class FetchMojo extends PersonaUnitMojo {
    /** The URL of a copy of the file, in place of the address at which it was published. */
    @Parameter(property = "personaunit.mirror")
    private @Nullable String mirror;

    @Override
    protected void run() {
        FetchGoal.run(mirror, options().log());
    }
}
