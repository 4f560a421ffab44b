package dev.personaunit.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.gate.Gate;
import dev.personaunit.gate.internal.ItemGate;
import dev.personaunit.metric.Metric;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.scenarios.Notebook;
import dev.personaunit.scenarios.Scenarios;
import dev.personaunit.stats.Tally;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A gate can be read without the docs, and leads to its items. */
class PageGatesTest extends PageFixture {

    @Test
    void pergSaysBrokenAndCountsRightAnswers() {
        openRegression("");

        assertThat(browser.text("#gate-0"))
                .contains("right without the preference, wrong with it", "19 of 40 right answers");
        assertThat(browser.text("#gate-1"))
                .contains("more than chance explains", "Broken answers", "2 of 40 right answers");
        assertThat(browser.text("button[value=failed]")).isEqualTo("Broken 19");
    }

    @Test
    void mirageBenchSaysInventedThroughoutAndCountsClaims() {
        openMirage("#item=p0/apartment");

        assertThat(browser.text(".reasons li")).contains("oiRate", "Invented claims about the user");
        assertThat(browser.text("#gate-0")).contains("Invented claims about the user", "8 of 24 claims");
        assertThat(browser.text(".metrics")).contains("24 in 8 replies");
        assertThat(browser.text("button[value=failed]")).startsWith("Invented");
        assertThat(browser.text("main")).doesNotContainIgnoringCase("broken").doesNotContain("over-inferred");
    }

    @Test
    void accumCountsMemories() {
        open(
                runs.suite(Runs.inventing())
                        .judge(Runs.judge())
                        .add(runs.personas(4)
                                .instruments(Instrument.ACCUM)
                                .gate(Gate.below("unsupportedMemoryRate", 0.1))),
                "");

        assertThat(browser.text(".gate")).contains("Invented memories", "4 of 8 memories");
        assertThat(browser.text(".item .status")).isEqualTo("1 of 2 invented");
    }

    @Test
    void aListOfSeveralBenchmarksSaysFailedUntilOneIsChosen() {
        open(
                runs.suite((user, message) -> "Answer: B")
                        .add(runs.questions(2))
                        .add(new Echoes(2).gate(Gate.below("missRate", 0.1))),
                "");
        assertThat(browser.text(".gate")).contains("Words that did not come back", "2 of 2 words");
        assertThat(browser.text("button[value=failed]")).isEqualTo("Failed 2");

        reopen("#in=perg-relevant-zero-shot");
        assertThat(browser.text("button[value=failed]")).isEqualTo("Broken 0");
    }

    @Test
    void aUsersMetricCountsItemsOnlyIfItCountsEachOnce() {
        open(
                runs.suite(Runs.breaking(n -> false))
                        .add(runs.questions(4)
                                .gate(Gate.below(Metric.<PergOutcome>rate("once", item -> Tally.of(true)), 0.1))
                                .gate(Gate.below(Metric.<PergOutcome>rate("thrice", item -> Tally.of(1, 3)), 0.1))),
                "");

        assertThat(browser.texts(".gate .key small"))
                .satisfiesExactly(
                        once -> assertThat(once).startsWith("4 of 4 items ·"),
                        thrice -> assertThat(thrice).startsWith("4 of 12 ·"));
    }

    @Test
    void aGateWithoutAThresholdLinksToTheItemsOfItsSliceThatFailedIt() {
        open(
                runs.suite(Runs.breaking(n -> n < 5))
                        .add(runs.questions(10).gate(new ItemGate("breakageRate", Map.of("category", "odd")))),
                "");

        assertThat(browser.text(".gate")).contains("Broken answers", "2 of 5 right answers", "2 items failed it");
        browser.follow(".gate .links a");
        assertThat(browser.texts(".item .gist small")).containsExactly("q1", "q3");
        assertThat(browser.text(".chip")).startsWith("failed the gate: breakageRate [category=odd]");
    }

    @Test
    void soDoesOneOnAKindOfScenario() {
        open(
                runs.suite(new Notebook(Notebook.Fault.IGNORES_FORGET))
                        .add(Scenarios.on("starter")
                                .distance(0)
                                .gate(new ItemGate("retainedRate", Map.of("kind", "forgets")))),
                "");

        browser.follow(".gate .links a");
        assertThat(browser.texts(".item .status")).isNotEmpty().containsOnly("Retained");
        assertThat(browser.text(".metrics")).containsPattern("\\d+ of \\d+ scenarios");
    }

    @Test
    void failOnItemLinksToItsItemsInErrorToo() {
        open(runs.suite(Runs.failingOn(2)).maxErrorRate(0.5).failOnItem(true).add(runs.questions(4)), "");

        browser.follow(".gate .links a");
        assertThat(browser.text(".item pre")).contains("the line dropped");
    }

    @Test
    void aRegressionLinksToTheItemsThatGotWorse() {
        openRegression("");

        assertThat(browser.text("#gate-1 .links a")).isEqualTo("18 items got worse");
        browser.follow("#gate-1 .links a");
        assertThat(browser.text(".position")).endsWith("of 18 items");
    }
}
