package com.example.travel;

import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.SystemMessage;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import java.time.Duration;

/** The product: an AI service that remembers its conversation with each traveller. */
public interface TravelGuide {
    /** Answers the traveller's next message. */
    @SystemMessage("You are a travel guide. Answer in one sentence.\n{{preferences}}")
    String chat(@MemoryId String travellerId, @V("preferences") String preferences, @UserMessage String message);

    /** A guide whose model is served at this OpenAI-compatible address. */
    static TravelGuide connectedTo(String baseUrl) {
        return AiServices.builder(TravelGuide.class)
                .chatModel(OpenAiChatModel.builder()
                        .baseUrl(baseUrl)
                        .modelName("smollm2-1.7b-instruct")
                        .temperature(0.0)
                        .maxTokens(48)
                        .timeout(Duration.ofMinutes(20))
                        .build())
                .chatMemoryProvider(travellerId -> MessageWindowChatMemory.withMaxMessages(10))
                .build();
    }
}
