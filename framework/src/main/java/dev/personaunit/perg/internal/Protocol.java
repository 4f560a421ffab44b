package dev.personaunit.perg.internal;

import dev.personaunit.perg.AnswerChecker;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How questions are put and marked, whatever the setting and method.
 *
 * @param readsByJudge whether every reply goes to the judge; if so, there is a judge and no checker
 * @param defaultLanguage what questions without a language of their own were given. Readers ask the question
 */
public record Protocol(
        List<String> irrelevant,
        boolean answerLine,
        boolean rateEveryItem,
        boolean skipsWrongBaselines,
        @Nullable AnswerChecker checker,
        boolean readsByJudge,
        @Nullable Locale defaultLanguage) {

    /** Evaluations' ids and shards hold a hash of this, so it is the same in every JVM and release. */
    public String storedKey() {
        String checkerName = checker == null ? "" : checker.getClass().getName().replaceAll("\\$\\$Lambda.*", "");
        return irrelevant + " " + answerLine + " " + rateEveryItem + " " + checkerName
                + (readsByJudge ? " read by judge" : "")
                + (defaultLanguage == null ? "" : " in " + defaultLanguage.toLanguageTag());
    }
}
