package dev.personaunit.llm.internal.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.internal.Text;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SystemMessagesTest {
    private final SystemMessages messages = new SystemMessages();

    @Test
    void thePromptIsTheLinesThatRecurWithAHoleForTheUser() {
        for (int i = 0; i < 30; i++) {
            List<String> facts = List.of("I live at number " + i + ".", "I have a dog.");
            messages.add("Be kind.\r\n\nSource: page " + i + "\n\nThey like: \nAbout them:\nBe brief.", facts);
            messages.add(
                    "Be kind.\n\nSource: leaf " + i + "\n\nThey like: I have a dog.\nAbout them:\n"
                            + Text.bullets(facts) + "\nBe brief.",
                    facts);
        }

        assertThat(messages.prompt())
                .containsExactly(
                        "Be kind.",
                        "",
                        "They like: {{user}}",
                        "About them:",
                        "- {{user}}",
                        "Be brief.",
                        SystemMessages.OTHERS);
    }

    @Test
    void aProductsSeveralPromptsAreKeptApartWhicheverCameFirst() {
        SystemMessages reversed = new SystemMessages();
        List<String> sent = List.of("Rewrite it.", "Answer.\nUse the tool.");
        sent.forEach(message -> messages.add(message, List.of()));
        List.of(sent.get(1), sent.get(0)).forEach(message -> reversed.add(message, List.of()));

        assertThat(messages.prompt())
                .containsExactly("Answer.", "Use the tool.", SystemMessages.NEXT, "Rewrite it.")
                .isEqualTo(reversed.prompt());
    }

    @Test
    void withoutASystemMessageThereIsNoPrompt() {
        assertThat(messages.prompt()).isEmpty();
    }

    @Test
    void linesThatOnlySomeCallsHaveJoinOnePrompt() {
        Stream.of("One", "Two", "Three").forEach(page -> messages.add("Be kind.\n" + page + "\nBe brief.", List.of()));

        assertThat(messages.prompt())
                .hasSize(5)
                .startsWith("Be kind.")
                .endsWith("Be brief.")
                .contains("One", "Two", "Three");
    }
}
