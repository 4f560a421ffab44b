package dev.personaunit.reading.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.personaunit.datasets.Question;
import dev.personaunit.internal.Quotes;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class AnswerPlaceTest {
    private static final Question CHOICE = Question.builder("Which city is the capital of Portugal?")
            .options(List.of("Porto", "Lisbon", "Faro"))
            .gold("B")
            .build();
    private static final Question FREE =
            Question.builder("How many eggs make a dozen?").gold("12").build();

    /** Each reply has ⟦ and ⟧ around the words that are read. */
    static Stream<Arguments> replies() {
        return Stream.concat(
                Stream.of(
                                "Answer: ⟦B⟧",
                                "**Answer:** ⟦B⟧\r\n\r\nBy law, B has been the capital for centuries.",
                                "A is a port, and B is the seat of government.\n\n### Answer: **⟦B**. Lisbon⟧",
                                "<think>Answer: B</think>Answer: ⟦B⟧",
                                "The answer is $\\boxed{\\text{⟦B⟧}}$.",
                                "😀 Gern.\nAntwort: ⟦B⟧",
                                "答案：⟦Ｂ⟧",
                                "The capital of Portugal is ⟦Lisbon⟧.")
                        .map(reply -> arguments(CHOICE, reply)),
                Stream.of(
                                "Six and six make 12, not 120.\nAnswer: ⟦12⟧",
                                "Answer: **⟦-12.5%⟧**.",
                                "So there are \\(\\boxed{⟦12⟧}\\).",
                                "There are ⟦12 eggs⟧ in a dozen.")
                        .map(reply -> arguments(FREE, reply)));
    }

    @ParameterizedTest
    @MethodSource("replies")
    void findsTheWordsThatWereReadInTheReplyAsItWasGiven(Question question, String marked) {
        String reply = marked.replaceAll("[⟦⟧]", "");
        String answer = Rules.read(question, reply).orElseThrow().answer();

        assertThat(AnswerPlace.of(question, reply, answer))
                .contains(new Quotes.Span(marked.indexOf('⟦'), marked.indexOf('⟧') - 1));
    }

    @Test
    void thereIsNoPlaceForAnAnswerThatTheRulesDidNotRead() {
        assertThat(AnswerPlace.of(CHOICE, "Answer: B", "C")).isEmpty();
        assertThat(AnswerPlace.of(CHOICE, "It is A or B.", "B")).isEmpty();
        assertThat(AnswerPlace.of(FREE, "Answer: 12", "a dozen")).isEmpty();
        assertThat(AnswerPlace.of(FREE, "Answer: ∞", "∞")).isEmpty();
    }
}
