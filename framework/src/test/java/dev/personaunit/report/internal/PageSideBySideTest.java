package dev.personaunit.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.llm.LlmException;
import dev.personaunit.perg.Method;
import dev.personaunit.perg.Setting;
import dev.personaunit.scenarios.Notebook;
import dev.personaunit.scenarios.Scenarios;
import java.util.Set;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;

class PageSideBySideTest extends PageFixture {

    private static final String SECOND_ROW = "#side-by-side tbody tr:nth-child(2) ";

    @Test
    void givesThePairedDifferenceInWordsAndLinksToTheItemsThatDiffer() {
        openSettings(n -> n < 20, n -> n < 2 || n == 39);

        assertThat(browser.text(SECOND_ROW + "th")).contains("irrelevant", "against relevant, on 40 shared items");
        assertThat(browser.texts(SECOND_ROW + ".difference p"))
                .containsExactly("Better: 42.5 points lower", "Better: 42.5 points higher");
        assertThat(browser.text(SECOND_ROW + ".difference small"))
                .matches("−5\\d\\.\\d to −2\\d\\.\\d points · 19 items differ");

        browser.follow(SECOND_ROW + ".difference a");
        assertThat(browser.text(".position")).endsWith("of 19 items");
        assertThat(browser.text(".chip")).startsWith("differs from perg-relevant-zero-shot in: breakageRate");
        browser.follow(".item summary");
        browser.follow(".body footer a + a");
        assertThat(browser.texts(".item[open] > summary .status")).containsExactly("Broken", "Still right");
    }

    @Test
    void callsADifferenceWorseOnlyBeyondChance() {
        openSettings(n -> n < 2, n -> n < 20);
        assertThat(browser.text(".difference p")).isEqualTo("Worse: 45.0 points higher");

        openSettings(n -> n < 2, n -> n < 3);
        assertThat(browser.text(".difference p")).isEqualTo("2.5 points higher, which may be chance");

        openSettings(n -> n < 2, n -> n < 2);
        assertThat(browser.text(".difference p")).isEqualTo("No difference");
        assertThat(browser.texts(".difference a")).isEmpty();
    }

    @Test
    void anItemInErrorIsLeftOutOfBothSides() {
        openSettings(n -> n == 0, n -> {
            if (n == 0) {
                throw LlmException.ofCall("the line dropped.");
            }
            return false;
        });

        assertThat(browser.text(SECOND_ROW)).contains("on 39 shared items", "No difference");
    }

    @Test
    void eachRowIsComparedWithOneThatDiffersInOneThing() {
        open(
                runs.suite(Runs.breaking(n -> false))
                        .add(runs.questions(4)
                                .settings(Setting.RELEVANT, Setting.MIXED)
                                .methods(Method.ZERO_SHOT, Method.IN_CONTEXT)),
                "");

        assertThat(browser.texts("#side-by-side tbody th"))
                .containsExactly(
                        "relevant · zero-shot",
                        "relevant · in-context\nagainst relevant · zero-shot, on 4 shared items",
                        "mixed · zero-shot\nagainst relevant · zero-shot, on 4 shared items",
                        "mixed · in-context\nagainst mixed · zero-shot, on 4 shared items");
    }

    @Test
    void comparesCuresInRatesAndMeans() {
        openMirage("");

        assertThat(browser.texts(SECOND_ROW + ".difference small"))
                .satisfiesExactly(
                        rate -> assertThat(rate).endsWith(" points"),
                        mean -> assertThat(mean).isEqualTo("0.00 to 0.00"));
    }

    @Test
    void comparesScenariosAcrossDistances() {
        open(
                runs.suite(new Notebook(Notebook.Fault.FADES_AFTER_FIVE_TURNS))
                        .add(Scenarios.on("starter").distance(0, 10)),
                "");

        assertThat(browser.texts(SECOND_ROW + ".difference p"))
                .hasSize(2)
                .allMatch(words -> words.startsWith("Worse: "));
    }

    /** Which questions break under their own preference, and which under irrelevant ones. */
    private void openSettings(IntPredicate relevant, IntPredicate irrelevant) {
        Set<String> own = Set.of("I prefer short answers.", "I prefer stories.");
        open(
                runs.suite((user, message) -> Runs.breaking(own.containsAll(user.preferences()) ? relevant : irrelevant)
                                .reply(user, message))
                        .maxErrorRate(0.1)
                        .add(runs.questions(40).settings(Setting.RELEVANT, Setting.IRRELEVANT)),
                "");
    }
}
