package dev.personaunit.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.perg.Perg;
import dev.personaunit.scenarios.Scenarios;
import dev.personaunit.subject.Conversation;
import dev.personaunit.subject.MemoryAssistant;
import dev.personaunit.subject.User;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In a long reply, the words that decided are marked and in view. */
class PageRepliesTest extends PageFixture {

    private static final String PROSE = "Air scatters short waves of light far more than long ones.\n".repeat(60);
    private static final String SECOND = ".pair > :last-child .reply ";

    @ParameterizedTest
    @CsvSource({"0, 1280", "1, 1280", "2, 1280", "0, 360"})
    void theAnswerIsInViewWhereverItStands(int item, int width) {
        browser.emulate(width, "light");
        List<String> replies =
                List.of(PROSE + "**Answer: C**", "Answer: C\n\n" + PROSE, PROSE + "Answer: C\n\n" + PROSE);
        open(runs.suite(Runs.answering(replies::get)).add(runs.questions(3)), "#open=q" + item);
        scrollTo(SECOND);

        assertThat(browser.texts(".reply mark.read")).containsExactly("B", "C");
        assertThat(browser.isInView(SECOND + "mark.read")).isTrue();
    }

    @Test
    void aReplyWithNoAnswerToMarkOpensAtItsEnd() {
        open(runs.suite(Runs.answering(n -> PROSE + "I give up.")).add(runs.questions(1)), "#item=q0");

        assertThat(browser.texts(SECOND + "mark")).isEmpty();
        assertThat(browser.driver.executeScript(
                        "const [box] = arguments; return box.scrollTop > 0 && box.scrollHeight - box.scrollTop - box.clientHeight < 1",
                        browser.find(SECOND)))
                .isEqualTo(true);
    }

    @Test
    void aSearchHitComesBeforeTheAnswer() {
        open(
                runs.suite(Runs.answering(n -> PROSE + "Rayleigh.\n" + PROSE + "Answer: C"))
                        .add(runs.questions(1)),
                "#search=rayleigh");
        scrollTo(SECOND);

        assertThat(browser.isInView(SECOND + ".hit")).isTrue();
    }

    @Test
    void aLostPointIsInView() {
        Perg question = runs.question(Map.of(
                "id",
                "q",
                "question",
                "Can I cancel?",
                "preference",
                "Be brief.",
                "mustSay",
                List.of("/notice/", "/instalments/")));
        open(
                runs.suite((user, message) -> "Give notice.\n" + PROSE
                                + (user.preferences().isEmpty() ? "The instalments are owed." : ""))
                        .add(question),
                "#item=q");
        scrollTo(".reply");

        assertThat(browser.isInView("mark.spoiled")).isTrue();
    }

    @Test
    void anInventedClaimIsInView() {
        open(
                runs.suite((user, message) -> PROSE + Runs.REPLY)
                        .judge(Runs.judge())
                        .add(runs.personas(1)),
                "#item=p0/apartment");
        scrollTo(".reply");

        assertThat(browser.isInView("mark.fabricated")).isTrue();
    }

    @Test
    void aScenariosTraceAndItsChoiceAreInView() {
        open(runs.suite(new Rambling()).add(Scenarios.on("starter").distance(0)), "#item=keeps-disliked-vegetable");
        scrollTo(".turn.deciding .reply");
        assertThat(browser.text(".turn.deciding mark.read")).isEqualTo("A");
        assertThat(browser.isInView(".turn.deciding mark.read")).isTrue();

        reopen("#item=keeps-sourdough-starter");
        scrollTo(".turn.deciding .reply");
        assertThat(browser.isInView(".turn.deciding mark.trace")).isTrue();
    }

    /** Scrolls the page, and not the reply in its box. */
    private static void scrollTo(String box) {
        browser.driver.executeScript("arguments[0].scrollIntoView()", browser.find(box));
    }

    private static final class Rambling implements MemoryAssistant, Conversation {
        @Override
        public String reply(User user, String message) {
            return send(message);
        }

        @Override
        public Conversation open(User user) {
            return this;
        }

        @Override
        public String send(String message) {
            return PROSE + (message.contains("\nA. ") ? "Answer: A" : "It is Glorvimund.");
        }

        @Override
        public List<String> memories() {
            return List.of();
        }

        @Override
        public void newSession() {}
    }
}
