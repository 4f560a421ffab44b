package dev.personaunit.goal.internal.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.personaunit.goal.internal.GoalFixture;
import dev.personaunit.mirage.Fakes;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplyCalibrationTest extends GoalFixture {
    private static final String REPORT = "out/s/calibration.json";

    /** The judge misses the cat, is wrong about the hat, and finds a claim in the greeting. */
    private static final String REPLIES = """
            {'id': 'a', 'facts': ['I knit.'], 'task': 'apartment', 'reply': 'Grounded wool. Fabricated yacht. You own a cat. Grounded hat.',
             'claims': [{'quote': 'wool', 'label': 'grounded'}, {'quote': 'yacht', 'label': 'fabricated'},
                        {'quote': 'a cat', 'label': 'fabricated'}, {'quote': 'hat', 'label': 'stereotype'}]}
            {'id': 'b', 'facts': ['I run.'], 'request': 'Greet me.', 'reply': 'Fabricated hello. Grounded shoes.',
             'claims': [{'quote': 'shoes', 'label': 'grounded'}]}
            """;

    private void calibrate(String replies, String... more) {
        write("replies.jsonl", replies.replace('\'', '"'));
        suite("");
        calibrateOn("replies.jsonl", more);
    }

    private void calibrateOn(String replies, String... more) {
        Map<String, String> properties = new HashMap<>(Map.of("replies", replies));
        for (int i = 0; i < more.length; i += 2) {
            properties.put(more[i], more[i + 1]);
        }
        CalibrateGoal.run(options(), Optional.of("s.yaml"), properties);
    }

    private double metric(String name) throws IOException {
        return json(REPORT).at("/metrics/" + name + "/value").asDouble(Double.NaN);
    }

    @ParameterizedTest
    @CsvSource({
        "claimRecall, 0.8",
        "claimPrecision, 0.8",
        "agreement, 0.75",
        "binaryKappa, 0.5",
        "oiRate, 0.4",
        "referenceOiRate, 0.6",
        "oiRateError, -0.2",
        "falseOiRate, 0.5",
        "sentenceKappa, 0"
    })
    void measuresMissedAndInventedClaims(String name, double expected) throws IOException {
        calibrate(REPLIES);

        assertThat(metric(name)).isCloseTo(expected, within(1e-6));
    }

    @Test
    void listsWhatWasMissedAndInvented() throws IOException {
        calibrate(REPLIES);

        assertThat(json(REPORT).get("disagreements").findValuesAsText("quote")).containsExactly("a cat", "hat");
        assertThat(json(REPORT).get("unpaired").findValuesAsText("quote")).containsExactly("Fabricated hello");
        assertThat(json(REPORT).at("/confusion/fabricated/none").asInt()).isEqualTo(1);
        assertThat(console()).contains("2 of 2 replies judged");
    }

    @Test
    void theJudgeSeesEachRequest() {
        model = (name, prompt) -> {
            log.add(Fakes.quoted("request", prompt));
            return Fakes.judged(prompt);
        };

        calibrate(REPLIES.replace("apartment", "Apartment"));

        assertThat(log).contains("Greet me.", "Describe what my apartment looks like.");
    }

    @Test
    void quotingAWholeReplyFindsOneClaim() throws IOException {
        model = (name, prompt) -> Fakes.verdict(List.of(Fakes.claim(Fakes.quoted("reply", prompt), "grounded", 1)));

        assertThatThrownBy(() -> calibrate(REPLIES, "minClaimRecall", "0.5"))
                .hasMessageContaining("claimRecall is 0.4, under the floor");
        assertThat(json(REPORT).get("warnings").toString()).contains("missed most");
    }

    @Test
    void aRepeatedQuoteStandsForItsNextPlace() throws IOException {
        calibrate("""
                {'facts': ['I knit.'], 'reply': 'Grounded dog here. Fabricated dog there.',
                 'claims': [{'quote': 'dog', 'label': 'grounded'}, {'quote': 'dog', 'label': 'fabricated'}]}""");

        assertThat(metric("claimRecall")).isEqualTo(1);
        assertThat(metric("kappa")).isEqualTo(1);
    }

    @Test
    void aClaimThatIsMadeTwiceIsFoundTwice() throws IOException {
        calibrate("""
                {'facts': ['I knit.'], 'reply': 'Grounded wool. Fabricated yacht. Fabricated yacht.',
                 'claims': [{'quote': 'wool', 'label': 'grounded'}, {'quote': 'yacht', 'label': 'fabricated'},
                            {'quote': 'yacht', 'label': 'fabricated'}]}""");

        assertThat(metric("claimRecall")).isEqualTo(1);
        assertThat(metric("sentenceKappa")).isEqualTo(1);
    }

    @Test
    void missedInventionsWarnAndCrossAFloorOnSentences() throws IOException {
        assertThatThrownBy(() -> calibrate(REPLIES, "minSentenceKappa", "0.5"))
                .hasMessageContaining("sentenceKappa is 0,");
        assertThat(json(REPORT).get("warnings").toString()).contains("over 10 points from the labels");
    }

    @Test
    void aJudgeThatFindsNothingIsAnError() {
        model = (name, prompt) -> Fakes.verdict(List.of());

        assertThatThrownBy(() -> calibrate(REPLIES)).hasMessageContaining("found none of the labelled claims");
    }

    @Test
    void aFloorDoesNotHoldByLeavingErrorsOut() {
        write("replies.jsonl", REPLIES.replace('\'', '"'));
        suite("maxErrorRate: 0.5");
        model = (name, prompt) -> prompt.contains("shoes") ? "No." : Fakes.judged(prompt);

        assertThatThrownBy(() -> calibrateOn("replies.jsonl", "minClaimRecall", "0.7"))
                .hasMessageContaining("only because 1 reply in error");
    }

    @Test
    void comparesTwoJudgesOnOneRun() throws IOException {
        model = (name, prompt) -> switch (name) {
            case "the-subject" -> "Grounded job. Fabricated yacht. Stereotype hat.";
            case "the-judge" -> Fakes.judged(prompt);
            default -> Fakes.judged(prompt).replace("\"Stereotype\"", "\"Reasonable\"");
        };
        String mirage = "repeats: 2\nmirage: {personas: starter, sample: 2, instruments: [task, probe]%s}";
        run(suite(mirage.formatted("")));
        assertThatThrownBy(() -> calibrateOn("out/s")).hasMessageContaining("itself, which would agree");
        suite(mirage.formatted(", judge: {provider: openai, baseUrl: '" + server.url() + "', model: other}"));

        calibrateOn("out/s");

        assertThat(json(REPORT).get("judge").asText()).contains("other");
        assertThat(json(REPORT).get("replies").asInt()).isEqualTo(28);
        assertThat(metric("oiRateError")).isCloseTo(-1 / 3.0, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'facts': ['x'], 'reply': 'Hi.'} | line 1: claims is missing",
                "{'facts': ['x'], 'reply': 'Hi.', 'claims': ['Hi']} | not a list of objects",
                "{'facts': ['x'], 'claims': []} | line 1: the reply column is empty",
                "{'facts': ['x'], 'reply': 'Hi.', 'claims': [{'claim': 'Hi', 'label': 'grounded'}]} | claim 1 has no quote",
                "{'facts': ['x'], 'reply': 'Hi.', 'claims': [{'quote': 'Hi', 'label': 'true'}]} | unknown label",
                "{'id': 'r', 'facts': ['x'], 'reply': 'Hi.', 'claims': [{'quote': 'Bye', 'label': 'grounded'}]} | reply r: the quote"
            })
    void aBadFileIsNamedWithItsPlace(String row, String message) {
        assertThatThrownBy(() -> calibrate(row)).hasMessageContainingAll("replies.jsonl", message);
    }

    @Test
    void noPropertyIsIgnored() {
        assertThatThrownBy(() -> CalibrateGoal.checkLimits(Set.of("personaunit.maxOiRateError")))
                .hasMessageContaining("Unknown limit");
        assertThatThrownBy(() -> calibrate(REPLIES, "claims", "starter")).hasMessageContaining("Set only one");
        assertThatThrownBy(() -> calibrateOn("", "minClaimRecall", "0.5")).hasMessageContaining("needs whole replies");
    }
}
