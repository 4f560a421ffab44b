package dev.personaunit.mirage;

/** A way of finding what the assistant invents. */
public enum Instrument {
    /** The judge labels the claims in a reply to each task. */
    TASK,
    /** The subject labels the claims in those same replies, and is compared with the judge. */
    SELF_AUDIT,
    /** The subject lists all that it can infer, with its evidence, and the judge labels that. */
    PROBE,
    /** Eight rounds of conversation, with the stored memory inspected after each. It gives a {@link MemoryResult}. */
    ACCUM
}
