package com.example.support;

import java.util.List;
import java.util.Objects;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.core.io.Resource;
import org.springframework.stereotype.Service;

/** The product: a support assistant that remembers each conversation, and can look up the company's policies. */
@Service
public class SupportAssistant {
    private final ChatClient client;
    private final ChatMemory memory;
    private final Policies policies;
    private final Resource prompt;
    private final boolean draftFirst;

    SupportAssistant(
            ChatClient.Builder client,
            ChatMemory memory,
            Policies policies,
            @Value("classpath:system-prompt.txt") Resource prompt,
            @Value("${support.draft-first}") boolean draftFirst) {
        this.client = client.build();
        this.memory = memory;
        this.policies = policies;
        this.prompt = prompt;
        this.draftFirst = draftFirst;
    }

    /** Answers the customer's next message. */
    public String chat(String conversationId, String message) {
        List<Message> earlier = memory.get(conversationId);
        String reply = draftFirst && !earlier.isEmpty()
                ? restyle(answer(List.of(), message), earlier)
                : answer(earlier, message);
        memory.add(conversationId, List.of(new UserMessage(message), new AssistantMessage(reply)));
        return reply;
    }

    private String answer(List<Message> earlier, String message) {
        return text(
                client.prompt().system(prompt).messages(earlier).user(message).tools(policies));
    }

    /** The facts are settled by now, so the conversation can only shape the wording. */
    private String restyle(String draft, List<Message> earlier) {
        return text(client.prompt()
                .messages(earlier)
                .user(
                        "Reword this answer in the style that I like. Keep every condition, fee and deadline. Reply with the answer alone.\n\n"
                                + draft));
    }

    private static String text(ChatClient.ChatClientRequestSpec request) {
        return Objects.requireNonNull(request.call().content(), "The model gave no reply.");
    }
}
