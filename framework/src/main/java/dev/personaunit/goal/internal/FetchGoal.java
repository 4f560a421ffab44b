package dev.personaunit.goal.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.datasets.internal.PergData;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Downloads {@code pergdata}. */
public final class FetchGoal {
    private FetchGoal() {}

    public static void run(@Nullable String mirror, Consumer<String> log) {
        log.accept("pergdata is ready: " + PergData.fetch(mirror == null || mirror.isBlank() ? null : url(mirror)));
    }

    private static URI url(String mirror) {
        try {
            return new URI(mirror.strip());
        } catch (URISyntaxException e) {
            // The exception's own message quotes the URL, which may hold a key.
            throw new PersonaUnitException(
                    "personaunit.mirror is not a URL: " + e.getReason() + ". Give the http or https URL of the file.");
        }
    }
}
