package com.example.support;

import java.util.Objects;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.core.io.Resource;
import org.springframework.stereotype.Service;

/** The product: a support assistant that remembers each conversation, and can look up the company's policies. */
@Service
public class SupportAssistant {
    private final ChatClient client;

    SupportAssistant(
            ChatClient.Builder client,
            ChatMemory memory,
            Policies policies,
            @Value("classpath:prompts/${support.prompt}.txt") Resource prompt) {
        this.client = client.defaultSystem(prompt)
                .defaultTools(policies)
                .defaultAdvisors(MessageChatMemoryAdvisor.builder(memory).build())
                .build();
    }

    /** Answers the customer's next message. */
    public String chat(String conversationId, String message) {
        String reply = client.prompt()
                .user(message)
                .advisors(advisor -> advisor.param(ChatMemory.CONVERSATION_ID, conversationId))
                .call()
                .content();
        return Objects.requireNonNull(reply, "The model gave no reply.");
    }
}
