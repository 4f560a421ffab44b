package dev.personaunit.llm.internal.key;

import java.util.Map;
import java.util.function.Function;

/** The line that stands for a model or a service in recordings' keys, and how it was made. */
public record Description(String text, KeyTerms terms) {
    /**
     * Has the line written by today's rule, and by the former one.
     *
     * @param choices the user's, by name: whether it is in the key
     */
    public static Description of(
            Map<String, Boolean> choices, FormerFilter former, Function<SecretFilter, String> writer) {
        KeyFilter filter = new KeyFilter(choices);
        String text = writer.apply(filter);
        return new Description(text, filter.terms(text, writer.apply(former), former));
    }
}
