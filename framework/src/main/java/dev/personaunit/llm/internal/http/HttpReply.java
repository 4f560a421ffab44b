package dev.personaunit.llm.internal.http;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A whole response.
 *
 * @param headers by lower-case name
 */
public record HttpReply(HttpCall call, int status, Map<String, String> headers, String body) {
    private static final int QUOTE_LENGTH = 400;

    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name.toLowerCase(Locale.ROOT)));
    }

    /** The server's words, fit for a message. Secrets go first, since a cut could leave half of one. */
    public String quote(String text) {
        String line =
                Secrets.redact(text, call).replaceAll("[\\s\\p{Cc}]+", " ").strip();
        if (line.length() > QUOTE_LENGTH) {
            return line.substring(0, QUOTE_LENGTH) + "...";
        }
        return line.isEmpty() ? "(empty)" : line;
    }

    @Override
    public String toString() {
        return "HTTP " + status;
    }
}
