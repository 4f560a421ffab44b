package dev.personaunit.metric;

/** What happened on one item. An item in error has no outcome: see {@link Result#errors()}. */
public interface Outcome {

    /** The item's id, as {@code personaunit.items} takes it. */
    String id();

    /** Which repeat of the item this is, from 0. */
    int repeat();
}
