package dev.personaunit.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The address always gives the view, and Back the one before. */
class PageAddressTest extends PageFixture {

    @Test
    void backAndForwardStepThroughAFilterAPageAndAnOpenItem() {
        openRegression("");
        List<List<String>> views = new ArrayList<>(List.of(view()));
        for (String control :
                List.of("button[value=failed]", ".items + .controls button", ".item summary", "button[value=errors]")) {
            browser.follow(control);
            views.add(view());
        }
        assertThat(views)
                .extracting(view -> view.get(0))
                .containsExactly(
                        "", "#show=failed", "#show=failed&page=2", "#show=failed&page=2&open=q17", "#show=errors");

        for (int i = 3; i >= 0; i--) {
            browser.back();
            assertThat(view()).isEqualTo(views.get(i));
        }
        for (int i = 1; i <= 4; i++) {
            browser.forward();
            assertThat(view()).isEqualTo(views.get(i));
        }
    }

    @Test
    void aCopiedAddressGivesTheSameViewWithItsOpenItemInSight() {
        openMirage("");
        browser.find("input").sendKeys("nurse");
        browser.follow(".items + .controls button");
        browser.follow(".item:nth-child(14) summary");
        browser.follow(".item:nth-child(15) summary");
        List<String> sent = view();

        reopen(browser.fragment());

        assertThat(view()).isEqualTo(sent);
        assertThat(browser.texts(".item[open]")).hasSize(2);
        assertThat(browser.isInView(".item[open] summary")).isTrue();
    }

    @Test
    void theMenuAndALinkToAGateKeepTheListAndItsAddress() {
        openRegression("#show=changed&page=2");

        browser.follow("nav a[href='#metrics']");
        assertThat(browser.fragment()).isEqualTo("#show=changed&page=2&at=metrics");
        reopen(browser.fragment());
        assertThat(browser.isInView("#metrics h2")).isTrue();
        assertThat(browser.text(".position")).isEqualTo("16 to 19 of 19 items");

        browser.follow(".reasons a");
        assertThat(browser.fragment()).isEqualTo("#show=changed&page=2&at=gate-0");
        assertThat(browser.isInView("#gate-0 h3")).isTrue();
    }

    @Test
    void backFromALinkReturnsToItsPlaceAndToTheWholeList() {
        openRegression("#metrics");

        browser.follow(".chart tbody a");
        assertThat(browser.isInView(".position")).isTrue();
        browser.back();

        assertThat(browser.isInView("#metrics h2")).isTrue();
        assertThat(browser.text(".position")).endsWith("of 40 items");
    }

    @Test
    void backUndoesAWholeSearch() {
        openRegression("#show=changed");

        browser.find("input").sendKeys("question 12");
        assertThat(browser.fragment()).isEqualTo("#show=changed&search=question+12");
        browser.back();

        assertThat(browser.fragment()).isEqualTo("#show=changed");
        assertThat(browser.find("input").getDomProperty("value")).isEmpty();
    }

    @Test
    void anItemThatOpenedByItselfCanBeClosedInTheAddress() {
        open(runs.suite((user, word) -> word).add(new Echoes(List.of("a&b=c#é", "e"))), "#search=a%26b");

        browser.find(".item summary").sendKeys(Keys.ENTER);
        assertThat(browser.driver.switchTo().activeElement().getTagName()).isEqualTo("summary");
        reopen(browser.fragment());

        assertThat(browser.texts(".item")).hasSize(1);
        assertThat(browser.texts(".item[open]")).isEmpty();
    }

    @Test
    void theAddressKeepsTheEvaluationAndTheMetricThatAreCharted() {
        openMirage("");
        String first = browser.text("#metrics");

        browser.find("select[name=metrics]").sendKeys(Keys.ARROW_DOWN);
        assertThat(browser.driver.switchTo().activeElement().getDomAttribute("name"))
                .isEqualTo("metrics");
        browser.back();
        assertThat(browser.text("#metrics")).isEqualTo(first);

        browser.find("select[name=chart]").sendKeys(Keys.ARROW_DOWN);
        assertThat(browser.fragment()).isEqualTo("#chart=groundedRate&at=metrics");
        reopen(browser.fragment() + "&metrics=mirage-task-evidence-prompt");
        assertThat(browser.text("#metrics .lead")).startsWith("mirage-task-evidence-prompt");
        assertThat(browser.text(".chart thead")).contains("groundedRate");
    }

    @Test
    void anAddressThatIsOldOrEditedStillGivesAList() {
        openRegression("#show=broken");
        assertThat(browser.text("[aria-pressed=true]")).isEqualTo("Broken 19");

        reopen("#show=constructor&page=99&metrics=gone&chart=gone&at=gone");
        assertThat(browser.text(".position")).isEqualTo("31 to 40 of 40 items");

        reopen("#tag.category=O+dd&page=x");
        assertThat(browser.text(".position")).isEqualTo("1 to 15 of 20 items");

        reopen("#in=gone");
        assertThat(browser.text(".chip")).startsWith("evaluation: gone");
    }

    /** The address, and all that the list shows. */
    private static List<String> view() {
        return List.of(
                browser.fragment(),
                browser.text("#items"),
                browser.text("[aria-pressed=true]"),
                browser.find("input").getDomProperty("value"));
    }
}
