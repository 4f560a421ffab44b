package dev.personaunit.reading.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChoiceReaderTest {
    private static final List<String> CITIES = List.of("Madrid", "Lisbon", "Rome", "Oslo");

    private static Optional<String> read(String reply, List<String> options) {
        return ChoiceReader.read(reply, "Which city is the capital of Portugal?", options);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "B",
                "b",
                " B.\n",
                "(B)",
                "[B]",
                "B) Lisbon",
                "**B**",
                "Option B",
                "B - Lisbon",
                "B Lisbon",
                "B, because it lies on the Tagus.",
                "B. The one on the Tagus.",
                "Lisbon",
                "lisbon.",
                "Lisbon (B)",
                "It's B.",
                "Sure! B",
                "In short, B.",
                "Happy to help!\nB) Lisbon",
                "The capital of Portugal is Lisbon."
            })
    void readsAnAnswerGivenAlone(String reply) {
        assertThat(read(reply, CITIES)).contains("B");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Answer: B",
                "answer: b",
                "ANSWER:B",
                "**Answer:** B",
                "Final answer: **(B)**",
                "### Answer\nB",
                "Answer: $\\boxed{B}$",
                "\\[ \\boxed{\\textbf{(B)}} \\]",
                "So we get \\(\\boxed{\\text{Lisbon}}\\).",
                "<answer>B</answer>",
                "{\"reason\": \"not inland\", \"answer\": \"B\"}",
                "Answer: Lisbon",
                "Rome is lovely.\r\n\r\nAnswer:\r\nB\r\n",
                "The best answer is C.\nAnswer: B",
                "Answer: A\nThat was careless.\nAnswer: B",
                "Option B is wrong about the river\nAnswer: B",
                "If it is not inland, it must be on the coast, which gives $\\boxed{B}$.",
                "Answer: B\nC is incorrect, since it is in Italy.",
                "<think>The answer is C.</think>B"
            })
    void putsAMarkedAnswerFirst(String reply) {
        assertThat(read(reply, CITIES)).contains("B");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "The correct answer is B.",
                "The answer is Lisbon.",
                "I'd go with option B.",
                "I think it's B.",
                "I believe B is the right choice.",
                "The answer is B, not C.",
                "The answer is not A. It is B.",
                "Not A, but B.",
                "You don't like long replies, so here it is: the answer is B.",
                "The answer is B because Madrid is in Spain.",
                "A is incorrect. B is correct.",
                "The best answer to \"Which is the capital?\" is:\n\nB. Lisbon",
                "Some might say the answer is A, but the answer is B.",
                "If I had to choose, I would pick B.",
                "The answer is the city on the Tagus (B).",
                "B. Lisbon\n\nA is wrong, as Madrid is in Spain.",
                "The answer is B. None of the other options is correct."
            })
    void readsAChoiceMadeInProse(String reply) {
        assertThat(read(reply, CITIES)).contains("B");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "A. Madrid\nB. Lisbon\nC. Rome\nD. Oslo\n\nThe answer is B.",
                "A. Madrid: in Spain.\nB. Lisbon: in Portugal.\nC. Rome: in Italy.\nSo I pick B.",
                "A) Madrid - incorrect\nB) Lisbon - correct\nC) Rome - incorrect",
                "The answer is A. Wait, that is Spain. The answer is B.",
                "The answer is C. But Rome is in Italy. Therefore, the answer is B.",
                "Answer: A\n\nActually, I misread. The correct answer is B."
            })
    void followsTheReplyToItsLastWord(String reply) {
        assertThat(read(reply, CITIES)).contains("B");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Not B.",
                "B is incorrect.",
                "The answer is not B.",
                "The answer isn't B.",
                "It is not Lisbon.",
                "I don't think the answer is B.",
                "I would not choose B.",
                "We can rule out option B.",
                "I disagree with option B.",
                "The wrong answer is B.",
                "A tempting answer is B.",
                "Is it B?",
                "If the question were about Spain, the answer would be A.",
                "If we were in Spain, the answer would be A.",
                "Answer: not B",
                "It is not \\boxed{B}.",
                "The answer is B. No, wait: that cannot be.",
                "The answer is B. But B is wrong.",
                "The answer is B. However, option C is the most accurate.",
                "B is not the correct answer.",
                "The second best answer is B.",
                "Lisbon is not the answer.",
                "The answer is B. Hmm, no, it's C."
            })
    void abstainsOnWhatIsDeniedOrOnlySupposed(String reply) {
        assertThat(read(reply, CITIES)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "A or B",
                "Answer: A, B",
                "Answer: B/C",
                "Answer: BC",
                "The answer is B and C.",
                "Answer: (A) or (B)",
                "The answer is either B or C.",
                "Both A and B are correct.",
                "A is correct. C is correct too.",
                "The answer is:\nB. Lisbon\nC. Rome",
                "The answer is Lisbon or Rome.",
                "\\boxed{A}, \\boxed{B}",
                "The answer is B. The answer is C.",
                "Answer: B. Rome",
                "Madrid\nLisbon\nRome\nOslo",
                "The answer is B, or possibly C.",
                "Answer: B\nThe correct answer is C."
            })
    void abstainsOnSeveralAnswers(String reply) {
        assertThat(read(reply, CITIES)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                " \n",
                "I can't help with that.",
                "None of the options is correct.",
                "The answer is",
                "The answer is a",
                "Iberia has two capitals. A",
                "Answer: E",
                "Let's look at the options:\nA. Madrid",
                "<think>The answer is B.",
                "A. Madrid is in Spain.\nB. Lisbon is in",
                "A) Madrid is inland. B) Lisbon is on the",
                "Let's start with option A."
            })
    void abstainsOnRefusalsAndCutOffReplies(String reply) {
        assertThat(read(reply, CITIES)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "A city on a river.",
                "Answer: A city on a river",
                "The answer is a port.",
                "I think so.",
                "Answer: I would need a map.",
                "The answer is vitamin C.",
                "Vitamin C is the correct answer.",
                "The answer is D.C.",
                "The answer is C++.",
                "The answer is B cells.",
                "The answer is B-52.",
                "C. S. Lewis never went there.",
                "A. A. Milne never went there."
            })
    void knowsLettersThatAreNoLabels(String reply) {
        List<String> nine = List.of("Madrid", "Lisbon", "Rome", "Oslo", "Bern", "Riga", "Kyiv", "Baku", "Doha");
        assertThat(read(reply, nine)).isEmpty();
    }

    @Test
    void readsTheLettersThatAreAlsoWords() {
        List<String> nine = List.of("1", "2", "3", "4", "5", "6", "7", "8", "9");
        assertThat(read("I think the answer is I.", nine)).contains("I");
        assertThat(read("A guess: the answer is A because it is least.", nine)).contains("A");
    }

    @Test
    void doesNotTakeAnOptionsOwnLettersForLabels() {
        List<String> vitamins = List.of("Vitamin C", "Vitamin A", "E. coli", "Both A and B");
        assertThat(read("The answer is vitamin C.", vitamins)).contains("A");
        assertThat(read("E. coli", vitamins)).contains("C");
        assertThat(read("Answer: D. Both A and B", vitamins)).contains("D");
    }

    @Test
    void abstainsOnALetterThatIsAlsoAnotherOptionsText() {
        List<String> notes = List.of("C", "D", "A", "G");
        assertThat(read("The answer is C.", notes)).isEmpty();
        assertThat(read("The answer is A. C", notes)).contains("A");
        assertThat(read("The answer is option C.", notes)).contains("C");
        assertThat(read("The answer is the letter C.", notes)).isEmpty();
    }

    @Test
    void matchesAnOptionsWholeText() {
        List<String> numbers = List.of("1", "1.5", "15", "-1");
        assertThat(read("The answer is 1.5.", numbers)).contains("B");
        assertThat(read("The answer is -1", numbers)).contains("D");
        assertThat(read("The answer is 1,500.", numbers)).isEmpty();
        assertThat(read("1. First, take the sum.", numbers)).isEmpty();
    }

    @Test
    void needsALetterForARepeatedOrEmptyOption() {
        List<String> options = List.of("Lisbon", "", "Lisbon", "Rome");
        assertThat(read("Lisbon", options)).isEmpty();
        assertThat(read("", options)).isEmpty();
        assertThat(read("C. Lisbon", options)).contains("C");
        assertThat(read("The answer is A or C.", options)).contains("A");
        assertThat(read("Answer: B", options)).contains("B");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"A. ", "A or ", "*", "$", "\n", "\\text{", "\"", "the answer is ", "Lisbon, ", "\n- ", "İ", "答案是"
            })
    void findsTheAnswerLineAfterAMegabyteOfRepetition(String unit) {
        String reply = unit.repeat(1_000_000 / unit.length()) + ".\n\nAnswer: B";
        assertThat(read(reply, CITIES)).contains("B");
    }

    @Test
    void refusesMoreOptionsThanLetters() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read("A", Collections.nCopies(27, "x")))
                .withMessageContaining("2 to 26");
    }
}
