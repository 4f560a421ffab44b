package dev.personaunit.llm.internal.call;

import dev.personaunit.llm.LlmReply;

/** Filler that an estimate uses for replies that it does not have, so that the calls that follow are counted too. */
public final class FillerReply {
    /** The usual rule of thumb for English. */
    static final int CHARACTERS_PER_TOKEN = 4;

    /** The length assumed for a reply. */
    public static final int TOKENS = 300;

    private static final String FILLER = "\u2026".repeat(TOKENS * CHARACTERS_PER_TOKEN);

    private FillerReply() {}

    static String text(String key) {
        return FILLER + key;
    }

    public static boolean is(LlmReply reply) {
        return reply.text().startsWith(FILLER);
    }
}
