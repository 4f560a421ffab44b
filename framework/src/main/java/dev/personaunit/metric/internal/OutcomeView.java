package dev.personaunit.metric.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.metric.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How outcomes are shown. Only the description is required; the defaults give a correct, plain report. */
public interface OutcomeView<O extends Outcome> {
    /** What reports call an item that counts in the headline metric, and one that moved in it since the approved run. */
    record Words(String failed, String worse, String better) {
        public static final Words PLAIN = new Words("failed", "worse", "better");
    }

    /** An outcome in a few lines that start with its id, for failures, the console and {@code summary.md}. */
    String describe(O outcome);

    /** The same, showing what counts against it in this metric. */
    default String describe(O outcome, String metric) {
        return describe(outcome);
    }

    /**
     * What approved runs keep of an outcome, and reports show beside a later run's. Each reply needs a label of its own.
     * Leave out what differs from run to run by itself, such as a time, since it would be in every diff.
     */
    default List<Reply> replies(O outcome) {
        return List.of(new Reply("outcome", "", describe(outcome)));
    }

    default Words words() {
        return Words.PLAIN;
    }

    /** What the page lists its item as, even if the run is too large for the page to hold every outcome. */
    default Optional<String> title(O outcome) {
        return Optional.empty();
    }

    /** Writes an outcome for the page. The plain view draws {@code text}; any other field needs the benchmark's script. */
    default void write(O outcome, ObjectNode json) {
        json.put("text", describe(outcome));
    }

    /** Adds to a written outcome where its answers stand in its replies. In a large run, passing items go without. */
    default void locateAnswers(O outcome, ObjectNode json) {}

    /** The metrics in which the page compares this evaluation with its like; none to stay out of that. */
    default List<String> sideBySide(EvaluationKey key, List<String> featured) {
        return featured;
    }

    /** Its own cells in {@code outcomes.csv}, by column, if the benchmark is a user's. */
    default Map<String, String> cells(O outcome) {
        return Map.of();
    }

    /** Adds what that script needs to draw the evaluation as a whole. */
    default void writeExtras(EvaluationResult<O> result, ObjectNode json) {}
}
