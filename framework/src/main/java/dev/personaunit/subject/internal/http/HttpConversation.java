package dev.personaunit.subject.internal.http;

import dev.personaunit.subject.Conversation;
import dev.personaunit.subject.User;
import java.util.List;

/** One user's turns, between set-up and tear-down. */
final class HttpConversation implements Conversation, AutoCloseable {
    private final Product product;
    private final User user;

    private HttpConversation(Product product, User user) {
        this.product = product;
        this.user = user;
    }

    static HttpConversation open(Product product, User user) {
        HttpConversation conversation = new HttpConversation(product, user);
        try {
            product.setUp(user);
            return conversation;
        } catch (RuntimeException e) {
            // A set-up that failed may have stored part of the profile.
            try (conversation) {
                throw e;
            }
        }
    }

    @Override
    public String send(String message) {
        return product.chat(user, message);
    }

    @Override
    public List<String> memories() {
        return product.memories(user);
    }

    @Override
    public void close() {
        // An interrupted thread can send nothing, and a cancelled run must still clean up.
        boolean interrupted = Thread.interrupted();
        try {
            product.tearDown(user);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
