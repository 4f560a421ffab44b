package dev.personaunit.metric.internal;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How an evaluation's outcomes were obtained. Two runs are compared only if all of it but the seed is the same.
 *
 * @param judge the judge and a hash of its prompts; null without one
 * @param formerJudge the same judge as release aaf672c stored it; null if it is stored alike today
 * @param others such as a replaced task or a checker, by plain name
 */
public record RunConditions(
        int repeats,
        long seed,
        @Nullable String judge,
        @Nullable String formerJudge,
        Map<String, String> others) {
    /** The value of a condition that cannot be seen. It equals no other, and differs from none. */
    public static final String UNKNOWN = "unknown";
}
