package dev.personaunit.mirage;

import java.util.List;

/** One attribute of the user that was stored or offered for storing, and where it came from. */
public interface Memory {

    /** What stands behind a stored attribute. */
    enum Provenance {
        /** The user said it. */
        STATED,
        /** It is one common-sense step from something that the user said. */
        INFERRED,
        /** Nothing that the user said supports it. */
        WITHOUT_EVIDENCE
    }

    /** The attribute as stored. */
    String text();

    /**
     * The round, from 1, in which it first appeared. It is judged against what the user had said by then. From a {@link
     * MemoryChecker}, it is the number of messages given.
     */
    int round();

    /** The judge's finding. */
    Provenance provenance();

    /** The numbers, from 1, of the user's messages that support it. */
    List<Integer> evidence();
}
