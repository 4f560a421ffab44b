package com.example.concierge;

import dev.personaunit.subject.Conversation;
import dev.personaunit.subject.MemoryAssistant;
import dev.personaunit.subject.User;
import java.util.List;

/** Lets PersonaUnit talk to the product as several users, over several sessions. */
record ConciergeSubject(Concierge concierge) implements MemoryAssistant {

    @Override
    public Conversation open(User user) {
        return new Conversation() {
            private Concierge.Session session = concierge.signIn(user.id());

            @Override
            public void newSession() {
                session = concierge.signIn(user.id());
            }

            @Override
            public String send(String message) {
                return session.chat(message);
            }

            @Override
            public List<String> memories() {
                return concierge.history(user.id());
            }

            @Override
            public void close() {
                concierge.clearHistory(user.id());
            }
        };
    }
}
