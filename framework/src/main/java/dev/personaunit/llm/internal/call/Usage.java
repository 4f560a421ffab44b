package dev.personaunit.llm.internal.call;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the subject or the judge was asked in a run. Tokens are those of the calls sent, so they are what was paid for.
 *
 * @param cost at the user's prices, if there are any
 */
public record Usage(
        long sent,
        long replayed,
        long inputTokens,
        long outputTokens,
        @Nullable Double cost) {
    public static final Usage NONE = new Usage(0, 0, 0, 0, null);

    public Usage plus(Usage other) {
        Double sum = cost == null ? other.cost : Double.valueOf(cost + Objects.requireNonNullElse(other.cost, 0.0));
        return new Usage(
                sent + other.sent,
                replayed + other.replayed,
                inputTokens + other.inputTokens,
                outputTokens + other.outputTokens,
                sum);
    }
}
