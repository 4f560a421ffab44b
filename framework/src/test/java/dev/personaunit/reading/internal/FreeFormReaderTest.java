package dev.personaunit.reading.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FreeFormReaderTest {
    private static Optional<Reading> read(String reply, String expected) {
        return FreeFormReader.read(reply, "How many eggs are there?", expected, null);
    }

    private static AnswerMatch match(Optional<Reading> reading) {
        return reading.map(read -> read.right() ? AnswerMatch.SAME : AnswerMatch.DIFFERENT)
                .orElse(AnswerMatch.UNCLEAR);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "42",
                "**42**.",
                "Six sevens.\r\nAnswer: 42\r\n",
                "The answer is 42 because 6 * 7 = 42.",
                "The final answer is $\\boxed{42}$. I hope it helps!",
                "### Answer\n\n42",
                "<answer>42</answer>",
                "The answer is 41. Wait, I miscounted. The answer is 42.",
                "<think>Answer: 7</think>42",
                "It is not odd, and if we add them we get \\boxed{42}",
                "Answer: 41\nAnswer: 42",
                "The answer to your question is 42.",
                "{\"answer\": \"42\"}"
            })
    void findsTheFinalAnswer(String reply) {
        assertThat(read(reply, "42")).contains(new Reading("42", true));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1,234.50               | 1234.5        | SAME
            1{,}000                | 1000          | SAME
            −3                     | -3            | SAME
            +3                     | 3             | SAME
            \\$1,200               | 1200          | SAME
            12 dollars             | $12           | SAME
            2.5 million            | 2,500,000     | SAME
            3 \\times 10^{4}       | 30000         | SAME
            25 percent             | 25%           | SAME
            25\\%                  | 0.25          | SAME
            25%                    | 25            | SAME
            5 kilometres           | 5 km          | SAME
            90^\\circ              | 90            | SAME
            x = 7                  | 7             | SAME
            42 apples              | 42            | SAME
            seven                  | 7             | SAME
            \\frac{1}{2}           | 0.5           | SAME
            2/4                    | \\dfrac12     | SAME
            -1 1/2                 | -1.5          | SAME
            2\\frac{1}{4}          | 9/4           | SAME
            the Pacific Ocean!     | Pacific ocean | SAME
            Paris, France          | paris france  | SAME
            \\sqrt{2} + 1          | \\sqrt{2}+1   | SAME
            43                     | 42            | DIFFERENT
            -42                    | 42            | DIFFERENT
            4.2                    | 42            | DIFFERENT
            1/3                    | 1/2           | DIFFERENT
            6 km                   | 5 km          | DIFFERENT
            9007199254740993       | 9007199254740992 | DIFFERENT
            No                     | yes           | DIFFERENT
            0.33                   | 1/3           | UNCLEAR
            3.14159                | 3.14          | UNCLEAR
            5 km                   | 5 miles       | UNCLEAR
            500 cm                 | 5 m           | UNCLEAR
            €5                     | $5            | UNCLEAR
            0.5%                   | 0.5           | UNCLEAR
            5 squared              | 5             | UNCLEAR
            2x                     | 2             | UNCLEAR
            5 tenths               | 5             | UNCLEAR
            5!                     | 5             | UNCLEAR
            2*3                    | 23            | UNCLEAR
            1,5                    | 15            | UNCLEAR
            1/0                    | 2/0           | UNCLEAR
            x = 3                  | y = 3         | UNCLEAR
            C++                    | C             | UNCLEAR
            (1, 2]                 | (1, 2)        | UNCLEAR
            NYC                    | New York      | UNCLEAR
            5 mW                   | 5 MW          | UNCLEAR
            """)
    void comparesValues(String answer, String expected, AnswerMatch match) {
        assertThat(AnswerComparison.of(FreeFormReader.unwrapped(PlainText.of(answer)), PlainText.of(expected)))
                .isEqualTo(match);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "First we get 42, and half of that is 21.",
                "The answer is not 42.",
                "Not 42",
                "42 is wrong.",
                "I don't think the answer is 42.",
                "The answer is 42 or 43.",
                "The answer is 42 + 1.",
                "Is it 42?",
                "The answer is 42?",
                "If it were even, the answer is 42.",
                "Some say the answer is 42.",
                "The answer is 42. But that is wrong.",
                "The answer is 42. Halving it gives 21.",
                "The answer is 42.\nAnswer: 21",
                "\\boxed{21} and \\boxed{42}",
                "\\boxed{42} / 2",
                "Answer: 42\n43",
                "42\nHalf of it is 21.",
                "The answer is less than 42.",
                "The answer is \\boxed{42",
                "The answer is 42 since 6 * 7, but halved it is 21.",
                "It is not \\boxed{42}."
            })
    void neverTakesAMentionForTheAnswer(String reply) {
        assertThat(match(read(reply, "42"))).isNotEqualTo(AnswerMatch.SAME);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            How many eggs make a dozen?   | There are 12 eggs in a dozen.        | 12     | 12 eggs
            How many eggs make a dozen?   | There are twelve eggs in a dozen.    | 12     | twelve eggs
            How many grams are in a kilo? | There are 1,000 grams in a kilogram. | 1000   | 1,000 grams
            When does water boil?         | Water boils at 100 degrees Celsius.  | 100 °C | 100 degrees Celsius
            When did the war end?         | The war ended in 1945.               | 1945   | 1945
            What is a ticket, in dollars? | The ticket costs $4.50.              | 4.5    | $4.50
            """)
    void readsTheOnlyQuantityOfAPlainSentence(String question, String reply, String expected, String answer) {
        assertThat(FreeFormReader.read(reply, question, expected, null)).contains(new Reading(answer, true));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                  | 2.500     | 2500    | UNCLEAR
                  | 2.500     | 2.5     | UNCLEAR
                  | 2.500     | 2.500   | SAME
                  | 2.500     | 7       | DIFFERENT
                  | 0.125     | 1/8     | SAME
                  | 2,500     | 2500    | SAME
                  | 3,5       | 3.5     | UNCLEAR
            en    | 2.500     | 2.5     | SAME
            en    | 2.500     | 2500    | DIFFERENT
            de    | 2.500     | 2500    | SAME
            de    | 2500      | 2.500   | SAME
            de    | 2,500     | 2500    | DIFFERENT
            de    | 1.234,50  | 1234.5  | SAME
            de    | 3.5       | 35      | DIFFERENT
            de-CH | 1’234.5   | 1234.5  | SAME
            fr    | 1 234,5   | 1234,50 | SAME
            fr    | 3,5       | 35      | DIFFERENT
            pt-BR | -1.000    | -1000   | SAME
            en-IN | 2,50,000  | 250000  | SAME
            ar    | ٢٥٠٠      | 2500    | SAME
            zh    | ２５００  | 2500    | SAME
            """)
    void numbersFollowTheLanguage(String language, String answer, String expected, AnswerMatch match) {
        Locale locale = language == null ? null : Locale.forLanguageTag(language);

        assertThat(match(FreeFormReader.read("Answer: " + answer, "How many are there?", expected, locale)))
                .isEqualTo(match);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            How many hours is a trip of 180 minutes?   | 3 hours   | SAME
            How many hours is a trip of 180 minutes?   | 3 minutes | UNCLEAR
            How long is the trip?                      | 3 hours   | UNCLEAR
            What do two hours cost at $1.50 an hour?   | $3        | SAME
            What do two hours cost at $1.50 an hour?   | 3 cents   | UNCLEAR
            How many eggs are in the boxes?            | 3 eggs    | SAME
            How many eggs are in the boxes?            | 3 boxes   | UNCLEAR
            What percentage is left?                   | 3%        | SAME
            How many are left?                         | 3%        | UNCLEAR
            """)
    void aUnitThatTheGoldLacksMustBeTheOneAskedFor(String question, String answer, AnswerMatch match) {
        assertThat(match(FreeFormReader.read("Answer: " + answer, question, "3", null)))
                .isEqualTo(match);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "There are 13 eggs in a dozen.",
                "There are not 12 eggs in a dozen.",
                "No box has 12 eggs.",
                "Some say there are 12 eggs.",
                "I think there are 12 eggs.",
                "Are there 12 eggs in a dozen?",
                "There are about 12 eggs.",
                "There are at least 12 eggs.",
                "There are 12 fewer.",
                "There are 12 dozen.",
                "There are 12 million.",
                "There are 12 eggs and a spare.",
                "There are 12 or 13 eggs.",
                "Two boxes have 12 eggs.",
                "Half of it is 12.",
                "It is 12 degrees below zero.",
                "It is 12 in a million.",
                "It is 12 in hexadecimal.",
                "It ended in 12 BC.",
                "It is -12.",
                "We have 12 eggs.",
                "There are 12 eggs. That is wrong.",
                "There are 12 eggs in a"
            })
    void leavesOtherSentencesToTheJudge(String reply) {
        assertThat(match(read(reply, "12"))).isEqualTo(AnswerMatch.UNCLEAR);
    }

    @Test
    void keepsAnAnswerThatItsExplanationOnlyDerives() {
        assertThat(match(read("The answer is 42. That is because 6 * 7 = 42.", "42")))
                .isEqualTo(AnswerMatch.SAME);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Let me think.\nSix sevens are", "The answer is", "\\boxed{}"})
    void reportsThatThereIsNoAnswer(String reply) {
        assertThat(read(reply, "42")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"9", "1,", "{", "\\boxed{", "answer is ", "not the answer: ", "$", "\n", "İ"})
    void findsTheAnswerLineAfterAMegabyteOfRepetition(String unit) {
        String reply = unit.repeat(1_000_000 / unit.length()) + ".\n\nFinal answer: 42";
        assertThat(match(read(reply, "42"))).isEqualTo(AnswerMatch.SAME);
    }
}
