package dev.personaunit.llm.internal.http;

import dev.personaunit.internal.Require;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a server is called. None of it shapes an answer.
 *
 * @param timeout the deadline of each attempt, from connecting to the body's last byte
 * @param proxy null for the JVM's settings
 */
public record HttpOptions(
        Duration timeout,
        int retries,
        int requestsPerMinute,
        int concurrency,
        @Nullable Url proxy) {
    static final int UNLIMITED = Integer.MAX_VALUE;

    /** Nine retries outlast a per-minute limit, and lose one call in 10^10 when a tenth of all attempts fail. */
    public static final HttpOptions DEFAULT = new HttpOptions(Duration.ofMinutes(5), 9, UNLIMITED, UNLIMITED, null);

    public HttpOptions {
        Require.that(
                timeout.compareTo(Duration.ofMillis(1)) >= 0 && timeout.compareTo(Duration.ofDays(1)) <= 0,
                "timeout must be between a millisecond and a day, but is " + timeout + ".");
        Require.that(retries >= 0, "retries must be 0 or more, but is " + retries + ".");
        Require.that(
                requestsPerMinute >= 1,
                "requestsPerMinute must be 1 or more, but is " + requestsPerMinute + ". Leave it out for no cap.");
        Require.that(
                concurrency >= 1,
                "concurrency must be 1 or more, but is " + concurrency + ". Leave it out for no cap.");
    }

    public HttpOptions withTimeout(Duration timeout) {
        return new HttpOptions(timeout, retries, requestsPerMinute, concurrency, proxy);
    }

    public HttpOptions withRetries(int retries) {
        return new HttpOptions(timeout, retries, requestsPerMinute, concurrency, proxy);
    }

    public HttpOptions withRequestsPerMinute(int requestsPerMinute) {
        return new HttpOptions(timeout, retries, requestsPerMinute, concurrency, proxy);
    }

    public HttpOptions withConcurrency(int concurrency) {
        return new HttpOptions(timeout, retries, requestsPerMinute, concurrency, proxy);
    }

    public HttpOptions withProxy(String url) {
        return new HttpOptions(timeout, retries, requestsPerMinute, concurrency, Url.parseProxy(url));
    }
}
