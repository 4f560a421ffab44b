package dev.personaunit.subject.internal.http;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.internal.http.HttpCall;
import dev.personaunit.llm.internal.http.HttpFailure;
import dev.personaunit.llm.internal.http.HttpOptions;
import dev.personaunit.llm.internal.http.HttpReply;
import dev.personaunit.llm.internal.http.ResponseParser;
import dev.personaunit.llm.internal.http.Transport;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/**
 * Sends a turn to a product that may remember it. After a timeout, a broken stream or a 500, the product may have
 * stored the message, and would answer a second copy differently. So only 429 and 503, which turn a call away, are
 * tried again.
 */
final class TurnSender {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);

    /** Failsafe takes a negative delay to mean its own backoff. */
    private static final Duration USE_BACKOFF = Duration.ofMillis(-1);

    private final Transport once;
    private final int retries;

    TurnSender(HttpOptions options) {
        this.once = new Transport("The subject", options.withRetries(0));
        this.retries = options.retries();
    }

    String send(HttpCall call, Function<HttpReply, String> reader) {
        Turn turn = new Turn(reader);
        RetryPolicy<String> policy = RetryPolicy.<String>builder()
                .handleIf(failure ->
                        turn.turnedAway && turn.askedWait.orElse(Duration.ZERO).compareTo(LONGEST_WAIT) <= 0)
                .withMaxRetries(retries)
                .withBackoff(Duration.ofMillis(250), Duration.ofSeconds(30))
                .withDelayFn(context -> turn.askedWait.orElse(USE_BACKOFF))
                .build();
        try {
            return Failsafe.with(policy).get(() -> {
                turn.turnedAway = false;
                return once.send(call, turn);
            });
        } catch (FailsafeException e) {
            throw LlmException.ofCall("The call to the subject was interrupted.");
        }
    }

    private static final class Turn implements ResponseParser<String> {
        private final Function<HttpReply, String> reader;
        private boolean turnedAway;
        private Optional<Duration> askedWait = Optional.empty();

        Turn(Function<HttpReply, String> reader) {
            this.reader = reader;
        }

        @Override
        public String parse(HttpReply reply) {
            return reader.apply(reply);
        }

        @Override
        public HttpFailure diagnose(HttpReply reply) {
            turnedAway = reply.status() == 429 || reply.status() == 503;
            if (!turnedAway) {
                return HttpFailure.ofStatus(reply, reply.status(), reply.body());
            }
            askedWait = reply.header("retry-after")
                    .filter(seconds -> seconds.matches("\\d{1,9}"))
                    .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)));
            return HttpFailure.ofCall("HTTP " + reply.status() + (reply.status() == 429 ? " (rate limit)" : "") + ": "
                    + reply.quote(reply.body())
                    + askedWait
                            .map(wait -> " Its Retry-After is " + wait.toSeconds() + " s.")
                            .orElse("")
                    + " Raise retries, or lower concurrency.");
        }
    }
}
