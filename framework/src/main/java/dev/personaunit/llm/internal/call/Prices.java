package dev.personaunit.llm.internal.call;

import dev.personaunit.llm.internal.Tokens;

/**
 * What a million tokens cost, in the user's currency.
 *
 * @param cachedInput for input that the provider reads from its cache
 * @param cacheWrite for input that it writes to its cache
 */
public record Prices(double input, double output, double cachedInput, double cacheWrite) {
    public Prices {
        if (!(input >= 0 && output >= 0 && cachedInput >= 0 && cacheWrite >= 0)) {
            throw new IllegalArgumentException("Prices must be 0 or more, per million tokens.");
        }
    }

    double of(Tokens tokens) {
        long plain = Math.max(0, tokens.input() - tokens.cachedInput() - tokens.cacheWrite());
        return (input * plain
                        + cachedInput * tokens.cachedInput()
                        + cacheWrite * tokens.cacheWrite()
                        + output * tokens.output())
                / 1e6;
    }
}
