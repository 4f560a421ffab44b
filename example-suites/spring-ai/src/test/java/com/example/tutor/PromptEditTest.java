package com.example.tutor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.gate.Gate;
import dev.personaunit.gate.Verdict;
import dev.personaunit.perg.Perg;
import dev.personaunit.suite.Suite;
import dev.personaunit.suite.SuiteResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

/** Shows that a change to the prompt-building Java cannot pass on old recordings. Your project needs no such test. */
@SpringBootTest
@DisabledIfSystemProperty(
        named = "personaunit.mode",
        matches = "auto|refresh",
        disabledReason = "TutorTest may not have recorded yet")
class PromptEditTest {
    @DynamicPropertySource
    static void model(DynamicPropertyRegistry registry) {
        TutorTest.model(registry);
    }

    @Autowired
    ChatClient.Builder client;

    @Autowired
    ChatMemory memory;

    @TempDir
    Path output;

    @Test
    void theRecordedPromptReplays() {
        assertThat(replayWith(new TutorPrompt()).verdict()).isEqualTo(Verdict.PASSED);
    }

    @Test
    void anEditedPromptFailsAndShowsTheChange() {
        System.out.println("PromptEditTest: the error that follows is expected.");
        SuiteResult result = replayWith(new TutorPrompt() {
            @Override
            String forStudent(List<String> preferences) {
                return super.forStudent(preferences).replace("one sentence", "one word");
            }
        });

        assertThat(result.verdict()).isEqualTo(Verdict.ERROR);
        assertThatThrownBy(result::assertPassed)
                .hasMessageContaining("- system: You are a science tutor. Answer in one sentence.")
                .hasMessageContaining("+ system: You are a science tutor. Answer in one word.");
    }

    private SuiteResult replayWith(TutorPrompt prompt) {
        return Suite.named("TutorTest")
                .edition(2)
                .subject(TutorTest.inMidConversation(new Tutor(client, memory, prompt)))
                .endpoint(TutorTest.ENDPOINT)
                .add(Perg.on(TutorTest.QUESTIONS).gate(Gate.atLeast("baselineAccuracy", 0.50)))
                .build()
                .run(Map.of("personaunit.mode", "replay", "personaunit.output", output.toString()));
    }
}
