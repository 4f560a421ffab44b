package dev.personaunit.maven;

import dev.personaunit.goal.internal.calibrate.CalibrateGoal;
import java.util.Map;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Scores one suite file's judge against labelled claims or whole replies, or exports a blind sample of a run's claims to label. Reads personaunit.suite, .claims or .replies, .minKappa, .minBinaryKappa, .minClaimRecall, .minSentenceKappa, .mode and .output, or .export, .from, .sample and .seed. */
@Mojo(name = "calibrate", requiresProject = false, aggregator = true, threadSafe = true)
public final class CalibrateMojo extends SuiteMojo {
    /** The labelled claims: a file, classpath:... or starter, which is the default. */
    @Parameter(property = "personaunit.claims")
    private String claims = "";

    /** Whole labelled replies, in place of claims: a file, classpath:... or the output folder of a run by another judge. */
    @Parameter(property = "personaunit.replies")
    private String replies = "";

    /** Fails the build if the judge finds a smaller share of the claims in whole replies. */
    @Parameter(property = "personaunit.minClaimRecall")
    private String minClaimRecall = "";

    /** Fails the build if Cohen's kappa on whether a sentence of a whole reply over-infers is under this. */
    @Parameter(property = "personaunit.minSentenceKappa")
    private String minSentenceKappa = "";

    /** Fails the build if Cohen's kappa on the four labels is under this. */
    @Parameter(property = "personaunit.minKappa")
    private String minKappa = "";

    /** Fails the build if Cohen's kappa on over-inferred or not is under this. */
    @Parameter(property = "personaunit.minBinaryKappa")
    private String minBinaryKappa = "";

    /** A new CSV file, to which a sample of a run's claims is written in place of scoring the judge. */
    @Parameter(property = "personaunit.export")
    private String export = "";

    /** The claims.csv to export from, or its folder. By default, that of the suite's last run. */
    @Parameter(property = "personaunit.from")
    private String from = "";

    /** How many claims to export; 100 by default. */
    @Parameter(property = "personaunit.sample")
    private String sample = "";

    /** Chooses and orders the exported claims; 0 by default. */
    @Parameter(property = "personaunit.seed")
    private String seed = "";

    @Override
    protected void run() {
        CalibrateGoal.checkLimits(session.getUserProperties().stringPropertyNames());
        CalibrateGoal.run(
                options(),
                suite(),
                Map.ofEntries(
                        Map.entry("claims", claims),
                        Map.entry("replies", replies),
                        Map.entry("minClaimRecall", minClaimRecall),
                        Map.entry("minSentenceKappa", minSentenceKappa),
                        Map.entry("minKappa", minKappa),
                        Map.entry("minBinaryKappa", minBinaryKappa),
                        Map.entry("export", export),
                        Map.entry("from", from),
                        Map.entry("sample", sample),
                        Map.entry("seed", seed)));
    }
}
