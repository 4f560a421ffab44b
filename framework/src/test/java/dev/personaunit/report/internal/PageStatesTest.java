package dev.personaunit.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.gate.Gate;
import dev.personaunit.perg.Perg;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The page of a run that did not simply pass or fail. */
class PageStatesTest extends PageFixture {

    @Test
    void anErrorGivesItsCauseAndListsItsItems() {
        open(runs.suite(Runs.failingOn(2)).add(gated(4)), "");

        assertThat(browser.text("h1")).startsWith("Error");
        assertThat(browser.text(".reasons")).contains("the line dropped");
        assertThat(browser.text(".gate")).contains("Error", "Broken answers");
        browser.follow(".facts a");
        assertThat(browser.text(".item pre")).contains("the line dropped");
    }

    @Test
    void anIncompleteRunSaysWhatDidNotRun() {
        runs.run(runs.suite(Runs.breaking(n -> true)).add(gated(10)), Map.of("personaunit.shard", "1/2"));
        reopen("#search=nothing");

        assertThat(browser.text("h1")).startsWith("Incomplete");
        assertThat(browser.text(".gate h3")).startsWith("Skipped");
        assertThat(browser.text(".hints")).isEqualTo("Items that did not run are not listed.");
    }

    @Test
    void repeatsAreShownOneByOneAndTheCountsSaySo() {
        AtomicInteger asked = new AtomicInteger();
        open(
                runs.suite(Runs.breaking(n -> n == 0 && asked.getAndIncrement() == 1))
                        .concurrency(1)
                        .repeats(3)
                        .add(gated(4)),
                "#show=unstable");

        assertThat(browser.text("#gates")).contains("Each item ran 3 times", "1 of 12 right answers");
        assertThat(browser.text(".item summary")).contains("Broken 1 of 3", "Unstable");
        assertThat(browser.texts(".repeat")).containsExactly("Repeat 1 of 3", "Repeat 2 of 3", "Repeat 3 of 3");
        assertThat(browser.texts("mark.read")).containsExactly("B", "B", "B", "C", "B", "B");
    }

    @Test
    void anEarlyStopMakesEveryFigureApproximate() {
        open(runs.suite(Runs.breaking(n -> true)).earlyStop(true).add(gated(200)), "");

        assertThat(browser.text(".facts")).contains("of 200");
        assertThat(browser.text(".gate")).contains("Approximate", "99% sure");
        assertThat(browser.text("#metrics")).contains("approximate");
    }

    @Test
    void aPassListsWhatWasFixed() {
        runs.approve(runs.suite(Runs.breaking(n -> n < 3)).add(runs.questions(40)));
        open(
                runs.suite(Runs.breaking(n -> false)).add(runs.questions(40).gate(Gate.noRegression())),
                "#better=breakageRate");

        assertThat(browser.text("h1")).startsWith("Passed");
        assertThat(browser.texts(".gate .links a")).containsExactly("What changed");
        assertThat(browser.texts(".item .badge")).containsExactly("Fixed", "Fixed", "Fixed");
    }

    @Test
    void costIsShownForTheRoleThatHasPrices() {
        open(
                runs.suite(Runs.inventing())
                        .judge(Runs.judge())
                        .subjectPrices(1_000, 10_000)
                        .add(runs.personas(2)),
                "");

        assertThat(browser.texts("#calls tbody td:last-child")).containsExactly("0.80", "no prices", "0.80");
    }

    @Test
    void aDamagedApprovedRunIsNamedAndTheItemsAreStillListed() throws IOException {
        runs.approve(runs.suite(Runs.breaking(n -> false)).add(runs.questions(4)));
        Files.writeString(runs.approvedFile(), "<<<<<<< HEAD");
        open(runs.suite(Runs.breaking(n -> n == 0)).add(gated(4)), "");

        assertThat(browser.text("#changes")).contains("The approved run cannot be read.");
        assertThat(browser.texts(".gate .approved")).isEmpty();
        assertThat(browser.texts(".item")).hasSize(4);
    }

    @Test
    void aLargeRunKeepsTheRepliesOfFailedItemsAndSaysWhatItLeftOut() {
        open(runs.suite(Runs.breaking(n -> n == 7)).add(gated(ReportPage.MOST_IN_FULL + 1)), "#show=broken");

        assertThat(browser.text("#items .lead")).startsWith("This run is large");
        assertThat(browser.texts("mark.read")).containsExactly("B", "C");

        browser.follow("button.clear");
        browser.find("input").sendKeys("q10000");
        assertThat(browser.text(".body"))
                .contains("Question 10000", "Its replies are left out", "I prefer short answers.");
        browser.find("input").sendKeys(" gladly");
        assertThat(browser.text(".hints")).isEqualTo("Replies that are left out of this page are not searched.");
    }

    private Perg gated(int questions) {
        return runs.questions(questions).gate(Gate.below("breakageRate", 0.1));
    }
}
