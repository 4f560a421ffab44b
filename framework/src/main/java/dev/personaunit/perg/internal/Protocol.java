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

    /** The same in every JVM, since shards compare it. */
    @Override
    public String toString() {
        String checkerName = checker == null ? "" : checker.getClass().getName().replaceAll("\\$\\$Lambda.*", "");
        return irrelevant + " " + answerLine + " " + rateEveryItem + " " + checkerName;
    }
}
