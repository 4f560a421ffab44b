package dev.personaunit.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.gate.Gate;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.subject.Assistant;
import dev.personaunit.suite.SuiteBuilder;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class ChangesPageTest extends PageFixture {
    private static final String OLD_PROMPT = "You are a tutor.\nKeep every reply short.\n{{preferences}}";
    private static final String NEW_PROMPT = "You are a tutor.\nKeep every reply warm.\nGreet first.\n{{preferences}}";

    @BeforeEach
    void approveARun() {
        runs.approve(tutor("v1", OLD_PROMPT, "Hello."));
    }

    @Test
    void opensWithThePromptsDiffTheModelAndThenTheReplies() {
        open(tutor("v2", NEW_PROMPT, "Hello."), "");

        assertThat(browser.text("h2")).isEqualTo("What changed");
        assertThat(browser.texts(".diff del")).containsExactly("Keep every reply short.");
        assertThat(browser.texts(".diff ins")).containsExactly("Keep every reply warm.", "Greet first.");
        assertThat(browser.texts(".diff mark")).containsExactly("short", "warm");
        assertThat(browser.texts(".settings tbody tr:first-child > *")).containsExactly("model", "v1", "v2");
        assertThat(browser.text(".cause")).isEqualTo("Nothing changed in the dataset.");
        assertThat(browser.text(".worse-item"))
                .containsSubsequence("q0", "Question 0", "Baseline: the same in both runs")
                .containsSubsequence("Personalized, approved", "B, right", "Gladly 0. Answer: B")
                .containsSubsequence("Personalized, now", "C, wrong", "Hello. Answer: C");
        assertThat(browser.text("#changes")).contains("15 items got worse").doesNotContain("→");
    }

    @Test
    void everyItemThatGotWorseCanBeReachedByKeyboard() {
        open(tutor("v1", NEW_PROMPT, "Hello."), "");
        assertThat(browser.texts(".worse-item")).hasSize(3);

        browser.find(".worse-foot button").sendKeys(Keys.ENTER);
        assertThat(browser.driver.switchTo().activeElement().getText()).startsWith("q3");
        browser.find(".worse-foot button").sendKeys(Keys.ENTER);

        assertThat(browser.texts(".worse-item")).hasSize(15);
        assertThat(browser.texts(".worse-foot button")).isEmpty();
    }

    @Test
    void anOpenItemHasItsOwnApprovedReplyBesideTodays() {
        open(tutor("v1", NEW_PROMPT, "Hello."), "#item=q7");

        assertThat(browser.texts(".since-approved .then-now > div"))
                .satisfiesExactly(
                        then -> assertThat(then).contains("approved", "B, right", "Gladly 7."),
                        now -> assertThat(now).contains("now", "C, wrong"));
    }

    @Test
    void saysThatNothingChanged() {
        open(tutor("v1", OLD_PROMPT, "Hello."), "#item=q7");

        assertThat(browser.text(".causes")).isEqualTo("Nothing changed in the prompt, model, parameters or dataset.");
        assertThat(browser.texts(".worse-item, .since-approved")).isEmpty();
    }

    @Test
    void namesAMissingFileOfRepliesAtTheTopAndInTheItem() throws IOException {
        Files.delete(runs.approvedFile().resolveSibling("support.replies/perg-relevant-zero-shot.txt"));

        open(tutor("v1", NEW_PROMPT, "Hello."), "#item=q7");

        assertThat(browser.texts(".lack, .since-approved"))
                .hasSize(2)
                .allSatisfy(text -> assertThat(text).contains("is missing", "Restore it"));
        assertThat(browser.texts(".worse-item")).isEmpty();
    }

    @Test
    void usersTextStaysTextAndFitsAPhone() {
        browser.emulate(360, "dark");
        String hostile = Runs.HOSTILE + "x".repeat(300);

        open(tutor("v1", hostile + "\n" + NEW_PROMPT, hostile + "\n"), "");

        assertThat(browser.texts(".diff ins, .worse-item:first-child .then-now > :last-child"))
                .filteredOn(text -> text.contains("<img src=x"))
                .hasSize(2);
        assertThat(browser.texts("img")).isEmpty();
        assertThat(browser.driver.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
    }

    /** Told to greet, it gets the first 15 questions wrong for a user with a preference. */
    private SuiteBuilder tutor(String version, String prompt, String greeting) {
        Llm model = request -> {
            int question = Runs.number(request.text());
            if (!request.text().contains("I prefer")) {
                return LlmReply.of("Answer: B");
            }
            boolean breaks = request.text().contains("Greet") && question < 15;
            return LlmReply.of(breaks ? greeting + " Answer: C" : "Gladly " + question + ". Answer: B");
        };
        return runs.suite(Assistant.of(model.withFingerprint(version), prompt))
                .add(runs.questions(30).gate(Gate.noRegression()));
    }
}
