package dev.personaunit.subject.internal;

import java.util.UUID;

/** The ids of users whom no product knows yet. They are UUIDs, as products may demand, and can be told from a product's own. */
public final class UserIds {
    private static final int MARKED_DIGITS = 8;
    private static final String MARK = UUID.randomUUID().toString().substring(0, MARKED_DIGITS);

    private UserIds() {}

    public static String fresh() {
        String id = UUID.randomUUID().toString();
        return id.substring(0, id.length() - MARKED_DIGITS) + MARK;
    }

    public static boolean isOurs(String id) {
        return id.endsWith(MARK);
    }
}
