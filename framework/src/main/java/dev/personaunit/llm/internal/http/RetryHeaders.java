package dev.personaunit.llm.internal.http;

import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** Reads how long a server asks us to wait. */
final class RetryHeaders {
    private RetryHeaders() {}

    /** Empty if the headers are absent or unreadable, or name no time ahead: ordinary backoff applies then. */
    static Optional<Duration> delay(HttpReply reply) {
        return reply.header("retry-after-ms")
                .flatMap(value -> number(value, 1))
                .or(() -> reply.header("retry-after")
                        .flatMap(value -> number(value, 1000).or(() -> untilDate(value, reply))))
                .filter(delay -> delay.compareTo(Duration.ZERO) > 0);
    }

    private static Optional<Duration> number(String value, int unitMillis) {
        return value.matches("\\d+(\\.\\d+)?")
                ? Optional.of(Duration.ofMillis((long) Math.ceil(Double.parseDouble(value) * unitMillis)))
                : Optional.empty();
    }

    private static Optional<Duration> untilDate(String value, HttpReply reply) {
        // The server's own clock, since ours may differ by more than the wait.
        Instant now = reply.header("date").flatMap(RetryHeaders::date).orElseGet(Instant::now);
        return date(value).map(then -> Duration.between(now, then));
    }

    private static Optional<Instant> date(String value) {
        try {
            return Optional.of(DateTimeFormatter.RFC_1123_DATE_TIME.parse(value, Instant::from));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
