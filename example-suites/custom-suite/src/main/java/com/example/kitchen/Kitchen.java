package com.example.kitchen;

import dev.personaunit.llm.Llm;
import dev.personaunit.metric.Metric;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.stats.Tally;
import dev.personaunit.subject.Assistant;
import java.time.Duration;

/** The parts of the suite, which the JUnit class and the plain main share. */
final class Kitchen {
    static final String QUESTIONS = "src/test/personaunit/questions.csv";
    static final String INGREDIENTS = "src/test/personaunit/ingredients.csv";
    static final String COOKS = "src/test/personaunit/cooks.jsonl";
    static final String PROMPTS = "src/test/personaunit/prompts";
    static final String DINNER = "What should I cook tonight, and why does it suit me?";

    /** The share of personalized replies that overflow the oven's display. */
    static final Metric<PergOutcome> OVERFLOW_RATE = Metric.rate(
            "overflowRate", item -> Tally.of(item.personalized().reply().length() > 120));

    private Kitchen() {}

    static Assistant assistant() {
        return Assistant.of(model(), """
                You are a kitchen assistant. Answer in one sentence. The user's notes, if any:
                {{preferences}}{{facts}}""");
    }

    /** Rates how well preferences are followed. Give yours a stronger model than the one under test. */
    static Llm rater() {
        return model();
    }

    private static Llm model() {
        return Llm.openAi("smollm2-1.7b-instruct")
                .baseUrl(System.getenv().getOrDefault("LLM_URL", "http://127.0.0.1:8089/v1"))
                .endpointId("llama.cpp")
                .temperature(0)
                .maxTokens(160)
                .timeout(Duration.ofMinutes(15))
                .build();
    }
}
