package dev.personaunit.maven;

import dev.personaunit.goal.internal.propose.ProposeGoal;
import java.util.Map;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Has a model propose style preferences, or the points of a right reply, for one suite file's questions, and saves them as a dataset for review. Reads personaunit.suite, .export, .points, .preferences, .sample and .mode. */
@Mojo(name = "propose", requiresProject = false, aggregator = true, threadSafe = true)
public final class ProposeMojo extends SuiteMojo {
    /** The new CSV file. By default it is beside the suite file, and its name ends in -proposed.csv. */
    @Parameter(property = "personaunit.export")
    private String export = "";

    /** Set to true to draft each question's mustSay and mustNotSay from its answer, in place of preferences. */
    @Parameter(property = "personaunit.points")
    private String points = "";

    /** How many preferences to ask for; 12 by default. */
    @Parameter(property = "personaunit.preferences")
    private String preferences = "";

    /** How many questions the model is shown; 20 by default. */
    @Parameter(property = "personaunit.sample")
    private String sample = "";

    @Override
    protected void run() {
        ProposeGoal.run(
                options(),
                suite(),
                Map.of("export", export, "preferences", preferences, "sample", sample, "points", points));
    }
}
