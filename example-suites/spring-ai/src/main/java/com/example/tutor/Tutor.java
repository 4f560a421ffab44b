package com.example.tutor;

import java.util.List;
import java.util.Objects;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.stereotype.Service;

/** The product: a tutor that remembers its conversation with each student. */
@Service
public class Tutor {
    private final ChatClient client;
    private final TutorPrompt prompt;

    Tutor(ChatClient.Builder client, ChatMemory memory, TutorPrompt prompt) {
        this.client = client.defaultAdvisors(
                        MessageChatMemoryAdvisor.builder(memory).build())
                .build();
        this.prompt = prompt;
    }

    /** Answers the student's next message. */
    public String chat(String studentId, List<String> preferences, String message) {
        String reply = client.prompt()
                .system(prompt.forStudent(preferences))
                .user(message)
                .advisors(advisor -> advisor.param(ChatMemory.CONVERSATION_ID, studentId))
                .call()
                .content();
        return Objects.requireNonNull(reply, "The model gave no reply.");
    }
}
