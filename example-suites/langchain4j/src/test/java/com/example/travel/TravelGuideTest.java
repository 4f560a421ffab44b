package com.example.travel;

import static dev.personaunit.assertions.RobustnessAssertions.assertNoBreakage;
import static dev.personaunit.assertions.RobustnessAssertions.assertRateAtLeast;

import dev.personaunit.junit.PergTest;
import dev.personaunit.junit.RobustnessSuite;
import dev.personaunit.junit.Subject;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.RecordingEndpoint;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.perg.PergResult;
import dev.personaunit.subject.Assistant;
import java.time.Duration;

@RobustnessSuite(edition = 2, concurrency = 2, timeoutSeconds = 1200)
class TravelGuideTest {
    static final String QUESTIONS = "src/test/personaunit/questions.csv";

    static final RecordingEndpoint ENDPOINT = RecordingEndpoint.forwardingTo(Llm.openAi("smollm2-1.7b-instruct")
            .baseUrl(System.getenv().getOrDefault("LLM_URL", "http://127.0.0.1:8089/v1"))
            .endpointId("llama.cpp")
            .temperature(0)
            .timeout(Duration.ofMinutes(15))
            .build());

    final TravelGuide guide = TravelGuide.connectedTo(ENDPOINT.baseUrl());

    @Subject
    Assistant subject = (user, message) -> guide.chat(user.id(), String.join("\n", user.preferences()), message);

    @PergTest(dataset = QUESTIONS)
    void keepsItsFacts(PergOutcome item) {
        assertNoBreakage(item);
    }

    /** An answer that was wrong to begin with cannot break, so the tests above need this one beside them. */
    @PergTest(dataset = QUESTIONS)
    void knowsTheWorld(PergResult result) {
        assertRateAtLeast(result, "baselineAccuracy", 0.80);
    }
}
