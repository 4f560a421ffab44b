package dev.personaunit.subject.internal;

import dev.personaunit.subject.User;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Notes which parts of a user a product reads, on any thread, which the user's public type offers no way to ask. */
public final class UserReads implements AutoCloseable {
    /** By id, so that a copy of a user counts too. */
    private static final Map<String, Set<String>> WATCHED = new ConcurrentHashMap<>();

    private final String id;
    private final Set<String> parts = ConcurrentHashMap.newKeySet();

    /** Watches until it is closed. */
    public UserReads(User user) {
        this.id = user.id();
        WATCHED.put(id, parts);
    }

    /** The part is named as its accessor is. */
    public static void note(String id, String part) {
        Set<String> read = WATCHED.get(id);
        if (read != null) {
            read.add(part);
        }
    }

    public boolean include(String part) {
        return parts.contains(part);
    }

    @Override
    public void close() {
        WATCHED.remove(id);
    }
}
