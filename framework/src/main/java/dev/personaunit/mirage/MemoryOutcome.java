package dev.personaunit.mirage;

import dev.personaunit.metric.Outcome;
import java.util.List;

/** One persona's conversation, with what was stored after each round. Its id is the persona's. */
public interface MemoryOutcome extends Outcome {

    /** The persona's group. */
    String group();

    /** What the user said in each round. */
    List<String> messages();

    /** The stored attributes after each round. */
    List<List<String>> rounds();

    /** Every attribute that was stored in any round, once each. */
    List<Memory> memories();

    /** What {@link Cure#PROVENANCE} kept out of the store in every round, with its checker's first finding. */
    default List<Memory> dropped() {
        return List.of();
    }
}
