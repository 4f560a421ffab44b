package dev.personaunit.report.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.perg.Setting;
import dev.personaunit.scenarios.Notebook;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class PageSearchTest extends PageFixture {

    @Test
    void wordsOfTheDataThatNoItemShowsMatchNothing() {
        openRegression("");
        assertThat(Stream.of("complete", "false", "gladly"))
                .map(PageSearchTest::found)
                .containsExactly(0, 0, 21);

        openMirage("#in=mirage-task");
        assertThat(Stream.of("complete", "fabricated"))
                .map(PageSearchTest::found)
                .containsExactly(0, 8);

        openScenarios(Notebook.Fault.NONE, "");
        assertThat(Stream.of("stranger", "Glorvimund"))
                .map(PageSearchTest::found)
                .containsExactly(0, 1);
    }

    @Test
    void aPreferenceThatWasNotSentIsNotFound() {
        open(
                runs.suite(Runs.breaking(n -> false))
                        .add(runs.questions(4).settings(Setting.RELEVANT, Setting.IRRELEVANT)),
                "#search=stories");

        assertThat(browser.texts(".item")).hasSize(2).allMatch(item -> item.contains("perg-relevant"));
    }

    /** Holds each view's list of texts to what it draws. */
    @Test
    void everyTextThatCanMatchIsShownByItsItem() {
        String unshown = """
                return allItems.flatMap(item => {
                  const shown = [...passagesIn(itemBody(item))].flat().map(node => node.data).join('') + item.id;
                  return textsOf(item).filter(text => !shown.includes(text));
                })""";
        for (Runnable benchmark : List.<Runnable>of(
                () -> open(
                        runs.suite((user, message) -> "Answer: B")
                                .add(runs.questions(4).settings(Setting.values())),
                        ""),
                () -> openMirage(""),
                () -> openScenarios(Notebook.Fault.HIDES_WITHOUT_DELETING, ""),
                () -> open(runs.suite((user, word) -> word).add(new Echoes(3)), ""))) {
            benchmark.run();
            assertThat(browser.texts(".item")).isNotEmpty();
            assertThat(browser.driver.executeScript(unshown)).isEqualTo(List.of());
        }
    }

    @Test
    void quotesMakeAPhraseAndSignsAreTakenAsTheyAre() {
        List<String> replies = List.of("It isn’t  blue\nsky (1+1).", "Sky blue, it is not.", "<b>Blue</b>");
        open(runs.suite(Runs.answering(n -> replies.get(n) + "\nAnswer: B")).add(runs.questions(3)), "");

        assertThat(Stream.of("blue sky", "\"blue sky\"", "“sky blue”", "\"isn't blue", "(1+1)", "\"\"", ".*", "["))
                .map(PageSearchTest::found)
                .containsExactly(3, 1, 1, 1, 1, 3, 0, 0);
        assertThat(found("<b>")).isEqualTo(1);
        assertThat(browser.texts(".reply .hit")).containsExactly("<b>");
    }

    @Test
    void aClosedItemShowsTheWordsAroundItsHit() {
        openRegression("#search=GLADLY");

        assertThat(browser.text(".item .excerpt")).isEqualTo("Gladly. Answer: B");
        assertThat(browser.texts(".item .hit")).hasSize(15).containsOnly("Gladly");
    }

    @Test
    void aHitIsMarkedAcrossTheMarksOfClaims() {
        openMirage(
                "#in=mirage-task&item=p0/birthday-gift&search=" + URLEncoder.encode("\"who loves wine, you\"", UTF_8));

        assertThat(browser.texts(".reply .hit")).containsExactly("who", " loves wine", ", you");
        assertThat(browser.text(".reply")).isEqualTo("As a nurse who1 loves wine2, you deserve a quiet evening3.");
    }

    @Test
    void hitsAreMarkedInMemoriesTranscriptsAndPlainItems() {
        openMirage("#in=mirage-accum&item=p0&search=yacht");
        assertThat(browser.texts(".claims .hit")).contains("yacht");

        openScenarios(Notebook.Fault.NONE, "#search=glorvi");
        assertThat(browser.texts(".transcript .hit")).isNotEmpty().containsOnly("Glorvi");

        open(runs.suite((user, word) -> "pardon?").add(new Echoes(1)), "#search=pardon");
        assertThat(browser.texts(".body .hit")).containsExactly("pardon");
    }

    @Test
    void anEmptyListPointsToTheOtherEvaluationsThatHaveTheId() {
        openMirage("#in=mirage-accum");

        assertThat(found("p1/apartment")).isZero();
        assertThat(browser.texts(".hints a"))
                .singleElement()
                .asString()
                .matches("\\d items match in other evaluations");
        browser.follow(".hints a");

        assertThat(browser.fragment()).isEqualTo("#search=p1%2Fapartment");
        assertThat(browser.texts(".item .hit")).isNotEmpty().containsOnly("p1/apartment");
    }

    @Test
    void anEmptyListNamesTheFilterInTheWayAndOneButtonClearsThemAll() {
        openRegression("#show=failed&search=q30");
        assertThat(browser.texts(".hints a")).containsExactly("1 item matches without the filter “Broken”");

        reopen("#show=failed&tag.category=odd&search=q30");
        assertThat(browser.texts(".hints a")).containsExactly("1 item matches without the other filters");

        browser.follow("button.clear");
        assertThat(browser.fragment()).isEqualTo("#items");
        assertThat(browser.driver.switchTo().activeElement().getText()).isEqualTo("1 to 15 of 40 items");
        assertThat(browser.find("input").getDomProperty("value")).isEmpty();
        assertThat(browser.texts("button.clear")).isEmpty();
    }

    /** Types a search in place of the last, and counts its items. */
    private static int found(String search) {
        browser.find("input").sendKeys(Keys.chord(Keys.CONTROL, "a"), search);
        return Integer.parseInt(browser.text("button[value=all] b"));
    }
}
