package dev.personaunit.localjudge.internal;

import dev.personaunit.localjudge.LocalJudge;
import dev.personaunit.mirage.ClaimJudge;
import dev.personaunit.mirage.internal.LocalJudgeModule;
import java.nio.file.Path;

/** Serves {@code provider: local}. */
public final class LocalJudgeService extends LocalJudgeModule {
    @Override
    public ClaimJudge judge() {
        return LocalJudge.create();
    }

    @Override
    public ClaimJudge judge(String mirror) {
        return LocalJudge.fromMirror(mirror);
    }

    @Override
    public ClaimJudge judge(Path folder) {
        return LocalJudge.fromFolder(folder);
    }
}
