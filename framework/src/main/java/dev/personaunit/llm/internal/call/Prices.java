package dev.personaunit.llm.internal.call;

/** What a million tokens cost, in the user's currency. */
public record Prices(double input, double output) {
    public Prices {
        if (!(input >= 0 && output >= 0)) {
            throw new IllegalArgumentException("Prices must be 0 or more, per million tokens.");
        }
    }

    double of(long inputTokens, long outputTokens) {
        return (input * inputTokens + output * outputTokens) / 1e6;
    }
}
