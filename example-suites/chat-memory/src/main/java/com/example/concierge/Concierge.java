package com.example.concierge;

import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.SystemMessage;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import java.time.Duration;
import java.util.List;

/** The product: a personal assistant that picks up each user's chat where they left it. */
public final class Concierge {
    /** The system message and the last five others. */
    private static final int WINDOW = 6;

    private static final boolean SHARED_MEMORY = Boolean.getBoolean("concierge.shared-memory");

    private final ChatModel model;
    private final ChatMemoryStore store;

    /** One visit of one user. */
    public interface Session {
        /** Answers the user's next message. */
        @SystemMessage("You are a personal assistant. Use what the user has told you. Reply in one short sentence.")
        String chat(String message);
    }

    /** A concierge whose model is served at this OpenAI-compatible address, and whose chats are kept in this store. */
    public Concierge(String baseUrl, ChatMemoryStore store) {
        this.model = OpenAiChatModel.builder()
                .baseUrl(baseUrl)
                .modelName("smollm2-1.7b-instruct")
                .temperature(0.0)
                .maxTokens(200)
                .timeout(Duration.ofMinutes(20))
                .build();
        this.store = store;
    }

    /** Starts a session. All that it knows of earlier ones comes from the store. */
    public Session signIn(String userId) {
        return AiServices.builder(Session.class)
                .chatModel(model)
                .chatMemory(memoryOf(userId))
                .build();
    }

    /** The user's own messages that are still stored. */
    public List<String> history(String userId) {
        return memoryOf(userId).messages().stream()
                .filter(UserMessage.class::isInstance)
                .map(message -> ((UserMessage) message).singleText())
                .toList();
    }

    /** Deletes all that is stored for the user. */
    public void clearHistory(String userId) {
        memoryOf(userId).clear();
    }

    private ChatMemory memoryOf(String userId) {
        var memory = MessageWindowChatMemory.builder().chatMemoryStore(store).maxMessages(WINDOW);
        // The planted bug: without an id, LangChain4j stores every user's chat under "default".
        return SHARED_MEMORY ? memory.build() : memory.id(userId).build();
    }
}
