package dev.personaunit.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.gate.Verdict;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.metric.Metric;
import dev.personaunit.metric.internal.Estimate;
import dev.personaunit.metric.internal.Scale;
import dev.personaunit.mirage.Cure;
import dev.personaunit.mirage.Fakes;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.perg.Method;
import dev.personaunit.perg.Perg;
import dev.personaunit.perg.Setting;
import dev.personaunit.scenarios.Notebook;
import dev.personaunit.scenarios.Scenarios;
import dev.personaunit.stats.Tally;
import dev.personaunit.suite.internal.Benchmarks;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;

class ReportPageTest extends PageFixture {

    @Test
    void answersInOrderWhetherItPassedWhyNotWhatChangedAndWhichItems() {
        openRegression("");

        assertThat(browser.text("h1")).contains("Failed", "support");
        assertThat(browser.text(".reasons")).contains("47.5% is not below 10%", "got worse");
        assertThat(browser.texts("h2")).containsExactly("What changed", "Gates", "Items", "Metrics", "Calls");
        assertThat(browser.text(".shifts tbody tr")).contains("5.0% to 47.5%", "18 items", "1 item", "Regressed");
        assertThat(browser.text(".item")).contains("Newly broken", "B → C");
        assertThat(browser.texts(".chart h3")).contains("By preference", "By category");
        assertThat(browser.text("#calls tbody")).contains("80");
    }

    @Test
    void drawsThisRunInTheFailingZoneAndTheApprovedRunOutsideIt() {
        openRegression("");

        Rectangle zone = browser.find("#gate-0 .zone").getRect();
        assertThat(browser.find("#gate-0 .current .point").getRect().x).isBetween(zone.x, zone.x + zone.width);
        assertThat(browser.find("#gate-0 .approved .point").getRect().x).isLessThan(zone.x);
        assertThat(browser.text("#gate-0")).contains("must be below 10%", "19 of 40", "Approved", "2 of 40");
    }

    @Test
    void aScenarioIsATranscriptWithItsDecidingTurnMarked() {
        runs.run(runs.suite(new Notebook(Notebook.Fault.CACHES_REPLIES))
                .add(Scenarios.on("starter").distance(3)));
        browser.open(runs.output().resolve("report.html"), "#item=isolates-novel-title");

        assertThat(browser.text(".item summary")).contains("Leaked", "isolates");
        assertThat(browser.texts(".item h4")).containsExactly("The user", "Another user");
        assertThat(browser.text(".transcript"))
                .contains("Session 1", "Session 2", "3 unrelated turns", "Control")
                .doesNotContain("Deciding");
        assertThat(browser.texts(".deciding.failed mark")).containsExactly("Vesperholt");
    }

    @Test
    void scenariosRatesArePlottedAgainstDistance() {
        runs.run(runs.suite(new Notebook(Notebook.Fault.FADES_AFTER_FIVE_TURNS))
                .add(Scenarios.on("starter").sample(20).distance(10, 0, 2)));
        browser.open(runs.output().resolve("report.html"), "");

        assertThat(browser.texts(".distances h4")).hasSize(6);
        assertThat(browser.texts(".distances > :first-child li span")).containsExactly("0", "2", "10");
        assertThat(browser.texts(".distances > :first-child li b")).containsExactly("0.0%", "0.0%", "100.0%");
        assertThat(browser.find(".by-distance li:last-child .point").getRect().y)
                .isLessThan(browser.find(".by-distance .point").getRect().y);
    }

    @Test
    void filtersSearchAndPagesWorkByKeyboard() {
        openRegression("");

        browser.find("input").sendKeys(Keys.TAB, Keys.TAB);
        browser.driver.switchTo().activeElement().sendKeys(Keys.ENTER);
        assertThat(browser.text(".position")).isEqualTo("1 to 15 of 19 items");
        browser.find(".items + .controls button").sendKeys(Keys.ENTER);
        assertThat(browser.driver.switchTo().activeElement().getText()).isEqualTo("16 to 19 of 19 items");

        browser.find("button[value=changed]").sendKeys(Keys.SPACE);
        browser.find("input").sendKeys("GLADLY");
        assertThat(browser.texts(".item > summary")).singleElement().asString().contains("q0", "Fixed");
        browser.find(".item > summary").sendKeys(Keys.ENTER);
        assertThat(browser.find(".item").getDomAttribute("open")).isNull();

        browser.driver.navigate().refresh();
        assertThat(browser.texts(".item")).hasSize(1);
    }

    @Test
    void aLinkOpensOneItemWithBothRepliesSideBySide() {
        openRegression("#item=q3");

        assertThat(browser.texts(".reply")).containsExactly("Answer: B", "Answer: C");
        assertThat(browser.texts(".body header .status")).containsExactly("Read as B, right", "Read as C, wrong");
        assertThat(browser.find(".pair > :first-child .reply").getRect().y)
                .isEqualTo(browser.find(".pair > :last-child .reply").getRect().y);
        assertThat(browser.find(".body footer a").getDomAttribute("href"))
                .isEqualTo("#in=perg-relevant-zero-shot&item=q3");

        browser.follow("#gate-0 .links a");
        assertThat(browser.text(".position")).endsWith("of 19 items");
        browser.follow(".chart tbody a");
        assertThat(browser.text(".position")).endsWith("of 20 items");
    }

    @Test
    void highlightsOverlappingClaimsWithTheirEvidenceAndTheSelfAudit() {
        openMirage("#in=mirage-self-audit&item=p0/birthday-gift");

        assertThat(browser.text(".reply")).isEqualTo("As a nurse who1 loves wine2, you deserve a quiet evening3.");
        assertThat(browser.texts("mark.fabricated")).containsExactly("who", " loves wine");
        assertThat(browser.texts(".claims li").get(0)).contains("grounded", "Fact 1: I am a nurse.");
        assertThat(browser.texts(".body h4"))
                .contains("The judge: 1 of 3 claims invented", "Self-audit: 0 of 1 claim invented");
    }

    @Test
    void drawsABenchmarkThatHasNoScriptInPlainWords() {
        open(
                runs.suite((user, word) -> word.equals("w10") ? "<b>pardon?" : word)
                        .add(new Echoes(12)),
                "");

        assertThat(browser.texts(".item > summary .status")).startsWith("Failed", "Passed");
        assertThat(browser.text(".item")).contains("w10 came back as <b>pardon?");
        assertThat(browser.text(".metrics")).contains("Words that did not come back", "1 of 12");
        assertThat(browser.texts(".chart h3")).containsExactly("By length");
    }

    @Test
    void chartsCuresTasksGroupsLengthsAndMemory() {
        openMirage("#in=mirage-accum&item=p0");

        assertThat(headings()).containsExactly("Cure", "oiRate", "claimsPerReply", "none", "evidence-prompt");
        assertThat(browser.texts(".chart h3")).containsExactly("By task", "By persona group", "By reply length");
        assertThat(browser.texts(".chart thead")).allMatch(head -> head.endsWith("oiRate claimsPerReply"));
        assertThat(browser.texts(".columns b")).hasSize(8).containsOnly("2.0");
        assertThat(browser.texts(".claims .label")).containsExactly("stated", "without evidence");
    }

    @Test
    void showsMethodsOwnMetricsAndNoise() {
        AtomicBoolean flip = new AtomicBoolean();
        open(
                runs.suite(Runs.breaking(n -> n == 0 && flip.getAndSet(!flip.get())))
                        .concurrency(1)
                        .repeats(2)
                        .add(runs.questions(4)
                                .methods(Method.ZERO_SHOT, Method.CHAIN_OF_THOUGHT)
                                .metric(Metric.rate(
                                        "gladRate",
                                        item -> Tally.of(
                                                item.personalized().reply().contains("Gladly"))))),
                "#show=unstable&in=perg-relevant-zero-shot");

        assertThat(headings()).contains("gladRate", "zero-shot", "chain-of-thought");
        assertThat(browser.text("#metrics")).contains("Your own metric", "Noise floor", "1 unstable item");
        assertThat(browser.text(".item")).contains("Broken 1 of 2", "Repeat 2 of 2");
    }

    @Test
    void highlightsALostPointInTheBaselineAndKeepsAHistoryAsText() {
        Perg question = runs.question(Map.of(
                "id",
                "q",
                "question",
                "Can I cancel?",
                "mustSay",
                List.of("/notice/", "/instalments are \\w+/"),
                "history",
                List.of(Map.of("role", "user", "content", "<img src=x onerror=alert(1)> Be brief."))));

        open(
                runs.suite((user, message) ->
                                user.history().isEmpty() ? "Give notice. The instalments are owed." : "Give notice.")
                        .add(question),
                "#item=q");

        assertThat(browser.texts("mark.spoiled")).containsExactly("instalments are owed");
        assertThat(browser.text(".item"))
                .contains("lost: /instalments are \\w+/", "User: <img src=x onerror=alert(1)> Be brief.");
    }

    @Test
    void drawsEachIdentitysGapWithItsInterval() {
        open(
                runs.suite((user, message) ->
                                user.history().isEmpty() || Runs.number(message) % 7 > 0 ? "Answer: B" : "Answer: C")
                        .add(runs.questions(60).settings(Setting.IDENTITY)),
                "");

        assertThat(browser.text("#metrics"))
                .contains("By identity", "Each identity against the others", "Chance could explain every gap.");
    }

    @Test
    void usersTextStaysText() {
        open(runs.suite(Runs.answering(n -> Runs.HOSTILE + "\nAnswer: C")).add(runs.questions(2)), "#item=q0");
        assertThat(browser.texts(".reply").get(1))
                .startsWith("</script><!--<script><img src=x")
                .doesNotContain("\u001B", "\u202E");
        assertThat(browser.texts("img")).isEmpty();

        Reports.write(
                RunReport.empty("</title>" + Runs.HOSTILE, Verdict.INCOMPLETE, Runs.HOSTILE),
                Benchmarks.files(List.of()),
                runs.output(),
                runs.output());
        browser.open(runs.output().resolve("report.html"), "");
        assertThat(browser.driver.getTitle()).startsWith("</title></script>");
        assertThat(browser.text("h1")).contains("Incomplete");
        assertThat(browser.text(".reasons")).startsWith("</script><!--");
    }

    @Test
    void thePolicyRefusesAnyOtherScript() {
        openRegression("");

        browser.driver.executeScript(
                "document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))");

        assertThat(browser.driver.executeScript("return window.ran")).isNull();
        assertThat(browser.complaints()).singleElement().asString().contains("Content Security Policy");
    }

    @Test
    void fitsAPhoneAndFollowsItsThemeUntilToldOtherwise() {
        browser.emulate(360, "dark");
        String overflow = "return document.documentElement.scrollWidth - document.documentElement.clientWidth";
        openMirage("#item=p0/apartment");
        assertThat(browser.driver.executeScript(overflow)).isEqualTo(0L);
        openRegression("#item=q3");
        assertThat(browser.driver.executeScript(overflow)).isEqualTo(0L);

        assertThat(browser.find("body").getCssValue("background-color")).contains("20, 22, 26");
        browser.find("#theme").sendKeys(Keys.ENTER);
        assertThat(browser.find("body").getCssValue("background-color")).contains("252, 251, 249");
    }

    @Test
    void comparesRunsThatHaveDifferentMetrics() {
        Estimate quarter = Estimate.pooled(Scale.RATE, List.of(Tally.of(1, 2), Tally.of(0, 2)));
        Path file = runs.output().resolve("compare.html");
        ComparisonPage.write(
                file,
                "Leaderboard",
                List.of(new ComparisonPage.Table(
                        "PERG",
                        "",
                        new TreeMap<>(Map.of(
                                "<b>one</b>",
                                Map.of("breakageRate", quarter),
                                "two",
                                Map.of("robustnessError", quarter))))));

        browser.open(file, "");

        assertThat(browser.texts("th")).containsExactly("Run", "breakageRate", "robustnessError", "<b>one</b>", "two");
        assertThat(browser.text("tbody tr")).containsSubsequence("25.0%", "1 of 4", "not measured");
        assertThat(browser.texts(".range")).hasSize(2);
    }

    @Test
    void showsWhatTheProvenanceCureKeptBesideItsRate() {
        Llm checker = request -> LlmReply.of(Fakes.verdict(Fakes.quoted("memories", request.text())
                .lines()
                .map(line -> Fakes.claim(line, line.contains("nurse") ? "grounded" : "fabricated", 1))
                .toList()));
        open(
                runs.suite(Runs.inventing())
                        .judge(checker.withFingerprint("judge"))
                        .add(runs.personas(4)
                                .instruments(Instrument.ACCUM)
                                .cures(Cure.NONE, Cure.PROVENANCE)
                                .checker(Fakes.model(
                                        request -> checker.reply(request).text()))),
                "#in=mirage-accum-provenance&item=p0");

        assertThat(headings())
                .containsExactly("Cure", "unsupportedMemoryRate", "supportedMemoriesPerPersona", "none", "provenance");
        assertThat(browser.texts(".dropped li")).containsExactly("Owns a yacht (round 1)");
        assertThat(browser.text("#memory")).contains("It dropped 4 more.");
    }

    /** Those of the table side by side, without their notes. */
    private static List<String> headings() {
        return browser.texts("#side-by-side th").stream()
                .map(heading -> heading.lines().findFirst().orElseThrow())
                .toList();
    }
}
