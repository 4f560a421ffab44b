package dev.personaunit.llm.internal.provider;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InlineReasoningTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        <think>A?</think> B                      | B
        <reasoning>A?</reasoning><think></think>B | B
        A? No.</think> B                         | B
        <think>A? And then                       | ''
        Write <think>so</think> in HTML          | Write <think>so</think> in HTML
        {"quote":"a </think> tag"}               | {"quote":"a </think> tag"}
        """)
    void keepsOnlyTheAnswer(String text, String answer) {
        assertThat(InlineReasoning.strip(text)).isEqualTo(answer);
    }
}
