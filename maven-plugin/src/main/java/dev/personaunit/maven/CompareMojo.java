package dev.personaunit.maven;

import dev.personaunit.goal.internal.compare.CompareGoal;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Ranks finished runs of several models or prompts by the judge's figures. Calls no model. Reads personaunit.runs and .output. */
@Mojo(name = "compare", requiresProject = false, aggregator = true, threadSafe = true)
public final class CompareMojo extends PersonaUnitMojo {
    /** Output folders or summary.json files, with commas between. Each may be written label=path or label@family=path. By default, every suite in the output folder. */
    @Parameter(property = "personaunit.runs")
    private String runs = "";

    @Override
    protected void run() {
        CompareGoal.run(options(), runs);
    }
}
