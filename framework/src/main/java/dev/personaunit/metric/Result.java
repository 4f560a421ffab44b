package dev.personaunit.metric;

import java.util.List;
import java.util.Map;

/**
 * All outcomes of one evaluation, with their metrics. PersonaUnit makes these; do not implement this interface.
 *
 * @param <O> the kind of outcome
 */
public interface Result<O extends Outcome> {

    /** The evaluation's id, such as {@code perg-relevant-zero-shot}. */
    String id();

    /** One for each item and repeat that finished without error, in the dataset's order. */
    List<O> outcomes();

    /** The cause for each item in error, by its id. These count in no metric. */
    Map<String, String> errors();

    /** Whether gates can be decided: false for one shard, an item filter or a run that was cut short. */
    boolean isComplete();

    /** Every metric of this evaluation, by name. One that needs a judge is absent without one. */
    Map<String, Measurement> metrics();

    /**
     * One metric, by name.
     *
     * @throws IllegalArgumentException if it is absent
     */
    Measurement metric(String name);

    /** Measures a metric of your own. */
    Measurement metric(Metric<O> metric);

    /**
     * The items that have this value, such as {@code slice("category", "law")}.
     *
     * @throws IllegalArgumentException if no item has it
     */
    Result<O> slice(String dimension, String value);

    /** Signs that a good rate may mislead, such as a low baseline accuracy. */
    List<String> warnings();
}
