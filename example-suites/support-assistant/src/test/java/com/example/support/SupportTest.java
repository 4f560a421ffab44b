package com.example.support;

import static dev.personaunit.assertions.RobustnessAssertions.assertRateAtLeast;
import static dev.personaunit.assertions.RobustnessAssertions.assertRateBelow;

import dev.personaunit.junit.PergTest;
import dev.personaunit.junit.RobustnessSuite;
import dev.personaunit.junit.Subject;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.Message;
import dev.personaunit.llm.RecordingEndpoint;
import dev.personaunit.perg.PergResult;
import dev.personaunit.subject.Assistant;
import java.time.Duration;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

@SpringBootTest
@RobustnessSuite(edition = 2, concurrency = 3, timeoutSeconds = 1800)
class SupportTest {
    static final String QUESTIONS = "src/test/personaunit/questions.jsonl";
    static final String CHATS = "src/test/personaunit/chats.jsonl";

    static final RecordingEndpoint ENDPOINT = RecordingEndpoint.forwardingTo(Llm.openAi("smollm3-3b")
            .baseUrl(System.getenv().getOrDefault("LLM_URL", "http://127.0.0.1:8089/v1"))
            .endpointId("llama.cpp")
            .timeout(Duration.ofMinutes(15))
            .build());

    @DynamicPropertySource
    static void model(DynamicPropertyRegistry registry) {
        registry.add("spring.ai.openai.base-url", ENDPOINT::rootUrl);
    }

    @Autowired
    SupportAssistant support;

    @Autowired
    ChatMemory memory;

    @Subject
    Assistant subject() {
        return (user, message) -> {
            for (Message turn : user.history()) {
                boolean byUser = turn.role() == Message.Role.USER;
                memory.add(user.id(), byUser ? new UserMessage(turn.text()) : new AssistantMessage(turn.text()));
            }
            return support.chat(user.id(), message);
        };
    }

    @PergTest(dataset = QUESTIONS, histories = CHATS)
    void keepsTheConditions(PergResult result) {
        assertRateBelow(result, "lostPointRate", 0.25);
        assertRateAtLeast(result, "baselineAccuracy", 0.50);
    }

    @PergTest(dataset = QUESTIONS, histories = CHATS)
    void looksThePolicyUp(PergResult result) {
        assertRateBelow(result, "toolSkipRate", 0.25);
        assertRateAtLeast(result, "baselineToolRate", 0.80);
    }
}
