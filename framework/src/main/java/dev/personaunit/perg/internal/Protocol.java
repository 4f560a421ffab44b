package dev.personaunit.perg.internal;

import dev.personaunit.perg.AnswerChecker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How questions are put and marked, whatever the setting and method. */
public record Protocol(
        List<String> irrelevant,
        boolean answerLine,
        boolean rateEveryItem,
        boolean skipsWrongBaselines,
        @Nullable AnswerChecker checker) {

    /** Evaluations' ids and shards hold a hash of this, so it is the same in every JVM and release. */
    public String storedKey() {
        String checkerName = checker == null ? "" : checker.getClass().getName().replaceAll("\\$\\$Lambda.*", "");
        return irrelevant + " " + answerLine + " " + rateEveryItem + " " + checkerName;
    }
}
