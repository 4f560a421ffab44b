package dev.personaunit.llm.internal.call;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the subject or the judge was asked in a run. Tokens are those of the calls sent, so they are what was paid for.
 * Shards store this, so its components keep their names.
 *
 * @param secondTries the calls, sent or replayed, in which the first reply was invalid and the model was asked again
 * @param cachedInputTokens those of the input tokens that the provider read from its cache
 * @param cost at the user's prices, if there are any
 * @param models those that a product's requests to a recording endpoint named
 * @param notInKey the headers, query parameters and body fields that were left out of recordings' keys
 */
public record Usage(
        long sent,
        long replayed,
        long secondTries,
        long inputTokens,
        long cachedInputTokens,
        long outputTokens,
        @Nullable Double cost,
        List<String> models,
        List<String> notInKey,
        List<String> warnings) {

    public static final Usage NONE = new Usage(0, 0, 0, 0, 0, 0, null, List.of(), List.of(), List.of());

    /** An earlier release's shards lack the lists. */
    public Usage {
        models = Objects.requireNonNullElse(models, List.of());
        notInKey = Objects.requireNonNullElse(notInKey, List.of());
        warnings = Objects.requireNonNullElse(warnings, List.of());
    }

    public Usage withWarnings(List<String> more) {
        return plus(new Usage(0, 0, 0, 0, 0, 0, null, List.of(), List.of(), more));
    }

    public Usage plus(Usage other) {
        Double sum = cost == null ? other.cost : Double.valueOf(cost + Objects.requireNonNullElse(other.cost, 0.0));
        return new Usage(
                sent + other.sent,
                replayed + other.replayed,
                secondTries + other.secondTries,
                inputTokens + other.inputTokens,
                cachedInputTokens + other.cachedInputTokens,
                outputTokens + other.outputTokens,
                sum,
                union(models, other.models),
                union(notInKey, other.notInKey),
                union(warnings, other.warnings));
    }

    private static List<String> union(List<String> one, List<String> other) {
        return Stream.concat(one.stream(), other.stream()).distinct().sorted().toList();
    }
}
