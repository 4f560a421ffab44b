package dev.personaunit.metric.internal;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The suite's terms for judging a result.
 *
 * @param judge the judge and a hash of its prompts; null without one
 * @param formerJudge the same judge as release aaf672c stored it; null if it is stored alike today
 * @param conditions what else must be as in the approved run, such as a replaced task, by plain name
 * @param approving whether this run is to become the approved one
 * @param rerun the command that runs the suite, to which an item filter can be added
 * @param approve the command that approves this run
 * @param failOn in a rerun of single items, the metric whose gates fail if one counts against them
 */
public record GateContext(
        double maxErrorRate,
        int repeats,
        long seed,
        @Nullable String judge,
        @Nullable String formerJudge,
        Map<String, String> conditions,
        Path approvedFile,
        boolean approving,
        String rerun,
        String approve,
        @Nullable String failOn) {

    /** The value of a condition that cannot be seen. It equals no other, and differs from none. */
    public static final String UNKNOWN = "unknown";

    GateContext withRerun(String command) {
        return new GateContext(
                maxErrorRate,
                repeats,
                seed,
                judge,
                formerJudge,
                conditions,
                approvedFile,
                approving,
                command,
                approve,
                failOn);
    }
}
