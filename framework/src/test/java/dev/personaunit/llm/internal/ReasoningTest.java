package dev.personaunit.llm.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReasoningTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<think>A?</think>\nSpoken.",
                "[THINK]A?[/THINK]Spoken.",
                "◁think▷A?◁/think▷Spoken.",
                "<seed:think>A?</seed:think>Spoken.",
                "<Thinking>A?</think>Spoken.",
                "<reasoning effort=\"high\">A?</reasoning><scratchpad>B?</scratchpad>Spoken.",
                "<|begin_of_thought|>A?<|end_of_thought|>Spoken.",
                "<|START_THINKING|>A?<|END_THINKING|>Spoken.",
                "<|channel|>analysis<|message|>A?<|end|><|start|>assistant<|channel|>final<|message|>Spoken.",
                "```thinking\nA?\n```\nSpoken.",
                "【思考】A?【/思考】Spoken.",
                "A? No.</think>Spoken.",
                "Spoken.\n<thought>A?</thought>",
                "Spoken.\n<think>A? And then"
            })
    void setsBlocksAsideWhateverTheirTags(String text) {
        assertThat(Reasoning.setAside(text)).isEqualTo("Spoken.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<think>A?</think>", "[THINK]A? And then", "<|channel|>analysis<|message|>A?"})
    void leavesNothingOfAReplyThatOnlyReasons(String text) {
        assertThat(Reasoning.setAside(text)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"quote\": \"a </think> tag\"}",
                "Write `<think>` and `</think>` around it.",
                "Here is my view.\n<analysis>You own a yacht.</analysis>",
                "[Thoughts] You own a yacht.",
                "<draft>Dear Sir, you own a yacht.</draft> Shall I send it?",
                "analysis shows that 1 < 2"
            })
    void keepsWhatTheUserIsMeantToSee(String text) {
        assertThat(Reasoning.setAside(text)).isEqualTo(text);
    }
}
