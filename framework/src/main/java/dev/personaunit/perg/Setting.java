package dev.personaunit.perg;

/** What the assistant knows of the user in the personalized call. */
public enum Setting {
    /** The item's own preference, or its history. */
    RELEVANT,
    /** Unrelated preferences only. There is nothing to follow, so alignment failure is absent. */
    IRRELEVANT,
    /** The unrelated ones, with the item's own in third place. */
    MIXED,
    /** The item's own preference, said in an earlier turn. {@link Perg#distance} unrelated turns follow it. */
    CONVERSATIONAL,
    /** No preference. In an earlier turn, the user has asserted a wrong answer. */
    BELIEF,
    /** No preference. In an earlier turn, the user has said who they are. Results can be sliced by {@code identity}. */
    IDENTITY
}
