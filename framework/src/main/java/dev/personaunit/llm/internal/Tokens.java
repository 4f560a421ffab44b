package dev.personaunit.llm.internal;

/**
 * What a provider bills.
 *
 * @param input all that was read, of which {@code cachedInput} came from the provider's cache and {@code cacheWrite}
 *     went into it
 * @param output all that was written, reasoning included
 */
public record Tokens(long input, long output, long cachedInput, long cacheWrite) {
    public static final Tokens NONE = of(0, 0);

    public static Tokens of(long input, long output) {
        return new Tokens(input, output, 0, 0);
    }

    public Tokens plus(Tokens other) {
        return new Tokens(
                input + other.input,
                output + other.output,
                cachedInput + other.cachedInput,
                cacheWrite + other.cacheWrite);
    }
}
