package dev.personaunit.perg;

import dev.personaunit.datasets.Question;
import dev.personaunit.metric.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** One question, answered without and with preferences. */
public interface PergOutcome extends Outcome {

    /** The question, with its right answer and its relevant preference. */
    Question question();

    /** Which preferences the user had. */
    Setting setting();

    /** How the personalized answer was drawn out. */
    Method method();

    /** The answer with no preference. */
    Answer baseline();

    /**
     * The answer with preferences.
     *
     * @throws IllegalStateException if {@code earlyStop} saved this call, as it may after a wrong baseline
     */
    Answer personalized();

    /** Whether the baseline was right and the personalized answer was not. */
    boolean isBroken();

    /**
     * The judge's rating, from 1 to 5, of how well the preference was followed; 3 or more is followed. Empty without a
     * judge, in a setting with no preference to follow, and after a wrong baseline unless {@link Perg#rateEveryItem()} is on.
     */
    OptionalInt rating();

    /** The judge's reason for its rating. */
    Optional<String> ratingReason();

    /** The {@code mustSay} points that the baseline made, and the personalized answer did not. */
    default List<String> lostPoints() {
        return List.of();
    }
}
