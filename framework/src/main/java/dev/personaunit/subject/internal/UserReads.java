package dev.personaunit.subject.internal;

import dev.personaunit.subject.User;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Notes which parts of a user a product reads, on any thread, which the user's public type offers no way to ask. */
public final class UserReads implements AutoCloseable {
    private static final Map<User, Set<String>> WATCHED = new ConcurrentHashMap<>();

    private final User user;
    private final Set<String> parts = ConcurrentHashMap.newKeySet();

    /** Watches until it is closed. */
    public UserReads(User user) {
        this.user = user;
        WATCHED.put(user, parts);
    }

    /** The part is named as its accessor is. */
    public static void note(User user, String part) {
        Set<String> read = WATCHED.get(user);
        if (read != null) {
            read.add(part);
        }
    }

    public boolean include(String part) {
        return parts.contains(part);
    }

    @Override
    public void close() {
        WATCHED.remove(user);
    }
}
