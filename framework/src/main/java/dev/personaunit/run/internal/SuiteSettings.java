package dev.personaunit.run.internal;

import dev.personaunit.internal.Edition;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What planning needs to know of a suite. It is known before there is a subject.
 *
 * @param base where relative dataset paths start
 * @param hasJudge whether the suite has a language model as its judge
 * @param claimJudge the suite's typed judge of claims, if it has one
 */
public record SuiteSettings(
        Path base,
        Edition edition,
        long seed,
        boolean hasJudge,
        @Nullable JudgeSetup claimJudge,
        int repeats,
        boolean earlyStop,
        boolean failOnItem) {

    public SuiteSettings withBase(Path other) {
        return new SuiteSettings(other, edition, seed, hasJudge, claimJudge, repeats, earlyStop, failOnItem);
    }
}
