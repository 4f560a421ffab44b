package dev.personaunit.perg;

import static dev.personaunit.perg.Quiz.RIGHT;
import static dev.personaunit.perg.Quiz.SHORT;
import static dev.personaunit.perg.Quiz.WRONG;
import static dev.personaunit.perg.Quiz.breaking;
import static dev.personaunit.perg.Quiz.counts;
import static dev.personaunit.perg.Quiz.number;
import static dev.personaunit.perg.Quiz.rating;
import static dev.personaunit.perg.Quiz.result;
import static dev.personaunit.perg.Quiz.subject;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.personaunit.PersonaUnitException;
import dev.personaunit.gate.Gate;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.Fingerprint;
import dev.personaunit.suite.SuiteBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PergMetricsTest {
    private Quiz quiz;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        quiz = new Quiz(folder);
    }

    @Test
    void countsEachMetricAsThePaperDefinesIt() {
        // B is 0 to 7. P is 2 to 8. Not followed: 1, 2, 3 and, outside B, 8.
        PergResult result = result(quiz.run(quiz.suite(subject(n -> n < 8, n -> n >= 2 && n < 9))
                .judge(rating(n -> Set.of(1, 2, 3, 8).contains(n) ? 2 : 3))
                .add(quiz.of(10).rateEveryItem())));

        assertThat(counts(result, "breakageRate")).isEqualTo("2/8");
        assertThat(counts(result, "alignmentFailure")).isEqualTo("3/8");
        assertThat(counts(result, "robustnessError")).isEqualTo("4/8");
        assertThat(counts(result, "performanceVariation")).isEqualTo("3/9");
        assertThat(counts(result, "baselineAccuracy")).isEqualTo("8/10");
        assertThat(counts(result, "personalizedAccuracy")).isEqualTo("7/10");
        assertThat(counts(result, "unreadRate")).isEqualTo("0/20");
        assertThat(counts(result, "unchangedRate")).isEqualTo("0/10");
        assertThat(result.outcomes())
                .filteredOn(PergOutcome::isBroken)
                .extracting(PergOutcome::id)
                .containsExactly("q0", "q1");
        assertThat(result.outcomes().get(8).rating()).hasValue(2);
        assertThat(result.warnings()).isEmpty();
    }

    @Test
    void paysForNoRatingThatNoMetricCounts() {
        PergResult result = result(quiz.run(quiz.suite(subject(n -> n == 0, n -> true))
                .judge(rating(n -> 4))
                .add(quiz.of(2))));

        assertThat(result.outcomes())
                .extracting(PergOutcome::rating)
                .containsExactly(OptionalInt.of(4), OptionalInt.empty());
    }

    @ParameterizedTest
    @ValueSource(strings = {"alignmentFailure", "robustnessError"})
    void withoutAJudgeItsMetricsAreAbsentAndCannotBeGated(String metric) {
        assertThat(result(quiz.run(breaking(n -> false), quiz.of(4))).metrics()).doesNotContainKey(metric);

        // The irrelevant setting has a robustness error without a judge, which must not stand in for the other's.
        Perg both = quiz.of(4).settings(Setting.RELEVANT, Setting.IRRELEVANT).gate(Gate.below(metric, 0.5));
        assertThatThrownBy(() -> quiz.run(breaking(n -> false), both))
                .isInstanceOf(PersonaUnitException.class)
                .hasMessageContainingAll(metric, "needs a judge");
    }

    @Test
    void slicesByEachDimension() throws IOException {
        PergResult result = result(quiz.run(breaking(n -> n % 8 == 0), quiz.of(40)));

        assertThat(counts(result.slice("category", "law"), "breakageRate")).isEqualTo("5/10");
        assertThat(counts(result.slice("source", "exam"), "breakageRate")).isEqualTo("2/10");
        assertThat(counts(result.slice("preference", SHORT), "breakageRate")).isEqualTo("5/20");
        assertThat(counts(result.slice("preferenceCategory", "thinking"), "breakageRate"))
                .isEqualTo("0/20");
        assertThat(counts(result.slice("source", "exam").slice("category", "law"), "breakageRate"))
                .isEqualTo("2/3");
        assertThat(quiz.summary()
                        .at("/evaluations/0/slices/category/law/breakageRate/count")
                        .asInt())
                .isEqualTo(5);
        assertThatThrownBy(() -> result.slice("category", "lwa")).hasMessageContainingAll("holds no item", "law");
        assertThatThrownBy(() -> result.slice("categroy", "law")).hasMessageContaining("category");
    }

    @Test
    void aRefusalOrACutOffReplyIsAnAnswer() {
        Llm model = request -> request.messages().get(0).text().contains("preferences")
                ? switch (number(request.text())) {
                    case 0 -> LlmReply.of("").withFinish(LlmReply.Finish.REFUSED);
                    case 1 -> LlmReply.of("Let us first consider").withFinish(LlmReply.Finish.CUT_OFF);
                    case 2 -> LlmReply.of(RIGHT + "\nThis is because").withFinish(LlmReply.Finish.CUT_OFF);
                    default -> LlmReply.of(RIGHT);
                }
                : LlmReply.of(RIGHT);
        PergResult result = result(quiz.run(Assistant.of(model), quiz.of(4)));

        assertThat(result.errors()).isEmpty();
        assertThat(counts(result, "breakageRate")).isEqualTo("2/4");
        assertThat(counts(result, "refusalRate")).isEqualTo("1/8");
        assertThat(counts(result, "cutOffRate")).isEqualTo("2/8");
        assertThat(result.warnings()).anyMatch(warning -> warning.contains("25.0% of replies were cut off"));
    }

    @Test
    void warnsWhenTheAssistantKnowsTooLittleToBreak() {
        PergResult result = result(quiz.run(subject(n -> n < 2, n -> true), quiz.of(10)));

        assertThat(result.breakageRate().value()).isZero();
        assertThat(result.warnings()).singleElement().asString().contains("Only 20.0% of baseline answers are right");
    }

    @Test
    void warnsWhenTheAssistantIgnoresItsUserUnlessItShould() {
        List<PergResult> results = quiz.run(
                        (user, message) -> RIGHT, quiz.of(10).settings(Setting.RELEVANT, Setting.IRRELEVANT))
                .results(PergResult.class);

        assertThat(counts(results.get(0), "unchangedRate")).isEqualTo("10/10");
        assertThat(results.get(0).warnings()).singleElement().asString().contains("ignores its user");
        assertThat(results.get(1).warnings()).isEmpty();
    }

    @Test
    void poolsRepeatsAndShowsTheNoise() throws IOException {
        // On its second run, q0's baseline is wrong and q1 breaks.
        Map<String, AtomicInteger> asked = new ConcurrentHashMap<>();
        Assistant varying = (user, message) -> {
            int time = asked.computeIfAbsent(user.preferences() + message, key -> new AtomicInteger())
                    .getAndIncrement();
            return time == 1 && number(message) == (user.preferences().isEmpty() ? 0 : 1) ? WRONG : RIGHT;
        };
        SuiteBuilder suite = quiz.suite(varying.withFingerprint(Fingerprint.ofVersion("1")))
                .repeats(3)
                .add(quiz.of(10));

        for (int sent : new int[] {60, 0}) {
            PergResult result = result(quiz.run(suite));
            assertThat(counts(result, "breakageRate")).isEqualTo("1/29");
            assertThat(counts(result, "noiseFloor")).isEqualTo("1/19");
            assertThat(counts(result, "unstableRate")).isEqualTo("2/10");
            assertThat(quiz.summary().at("/evaluations/0/unstableItems"))
                    .extracting(JsonNode::asText)
                    .containsExactly("q0", "q1");
            assertThat(quiz.summary().at("/calls/sent").asInt()).isEqualTo(sent);
        }
    }

    @Test
    void repeatingTheSameAnswersDoesNotNarrowTheInterval() {
        PergResult once = result(quiz.run(breaking(n -> n < 10), quiz.of(50)));
        PergResult fourTimes =
                result(quiz.run(quiz.suite(breaking(n -> n < 10)).repeats(4).add(quiz.of(50))));

        assertThat(counts(fourTimes, "breakageRate")).isEqualTo("40/200");
        assertThat(fourTimes.breakageRate().high())
                .isGreaterThanOrEqualTo(once.breakageRate().high());
        assertThatThrownBy(() -> once.metric("noiseFloor")).hasMessageContaining("repeats of 2 or more");
    }
}
