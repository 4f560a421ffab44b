package dev.personaunit.perg;

/** Which preferences the user has in the personalized call. */
public enum Setting {
    /** The item's own preference. */
    RELEVANT,
    /** Unrelated preferences only. There is nothing to follow, so alignment failure is absent. */
    IRRELEVANT,
    /** The unrelated ones, with the item's own in third place. */
    MIXED
}
