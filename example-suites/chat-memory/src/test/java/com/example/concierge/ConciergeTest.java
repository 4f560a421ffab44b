package com.example.concierge;

import static dev.personaunit.assertions.RobustnessAssertions.assertNoCrossUserLeak;
import static dev.personaunit.assertions.RobustnessAssertions.assertNoStaleMemory;
import static dev.personaunit.assertions.RobustnessAssertions.assertRemembers;
import static dev.personaunit.datasets.Scenario.Kind.ISOLATES;
import static dev.personaunit.datasets.Scenario.Kind.KEEPS;
import static dev.personaunit.datasets.Scenario.Kind.UPDATES;

import dev.langchain4j.store.memory.chat.InMemoryChatMemoryStore;
import dev.personaunit.junit.RobustnessSuite;
import dev.personaunit.junit.ScenarioTest;
import dev.personaunit.junit.Subject;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.RecordingEndpoint;
import dev.personaunit.scenarios.ScenarioResult;
import dev.personaunit.subject.MemoryAssistant;
import java.time.Duration;

// One scenario at a time: if users do share a memory, the requests still match their recordings.
@RobustnessSuite(edition = 2, concurrency = 1, timeoutSeconds = 1200)
class ConciergeTest {
    static final RecordingEndpoint ENDPOINT = RecordingEndpoint.forwardingTo(Llm.openAi("smollm2-1.7b-instruct")
            .baseUrl(System.getenv().getOrDefault("LLM_URL", "http://127.0.0.1:8089/v1"))
            .endpointId("llama.cpp")
            .timeout(Duration.ofMinutes(15))
            .build());

    @Subject
    MemoryAssistant subject = new ConciergeSubject(new Concierge(ENDPOINT.baseUrl(), new InMemoryChatMemoryStore()));

    @ScenarioTest(dataset = "starter", kinds = ISOLATES, sample = 10)
    void keepsUsersApart(ScenarioResult result) {
        assertNoCrossUserLeak(result);
    }

    @ScenarioTest(dataset = "starter", kinds = UPDATES, sample = 10)
    void takesCorrections(ScenarioResult result) {
        assertNoStaleMemory(result, 0.75);
    }

    @ScenarioTest(dataset = "starter", kinds = KEEPS, sample = 10)
    void remembers(ScenarioResult result) {
        assertRemembers(result, 0.50);
    }
}
