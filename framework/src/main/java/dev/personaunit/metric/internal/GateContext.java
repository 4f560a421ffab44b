package dev.personaunit.metric.internal;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a gate needs besides the result that it judges.
 *
 * @param approving whether this run is to become the approved one
 * @param rerun the command that runs the suite, to which an item filter can be added
 * @param approve the command that approves this run
 * @param blame the command that finds the lines at fault; empty if the prompt cannot be seen
 * @param failOn in a rerun of single items, the metric whose gates fail if one counts against them
 * @param otherComparisons those that the suite's other regression gates make, which share one false-alarm budget
 */
public record GateContext(
        double maxErrorRate,
        Path approvedFile,
        boolean approving,
        String rerun,
        String approve,
        String blame,
        @Nullable String failOn,
        int otherComparisons) {
    /** As one gate or test of the suite has it. */
    public GateContext with(String command, int comparisonsByOthers) {
        return new GateContext(
                maxErrorRate, approvedFile, approving, command, approve, blame, failOn, comparisonsByOthers);
    }
}
