package dev.personaunit.llm.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.llm.internal.http.HttpFailure.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetriesTest {
    private final ServerHealth health = new ServerHealth();

    private static HttpReply reply(Map<String, String> headers) {
        return new HttpReply(new HttpCall("POST", "http://localhost", Map.of(), "", List.of()), 429, headers, "");
    }

    /** The waits of a call that always fails this way, until it is given up. */
    private List<Duration> waits(HttpFailure failure, Runnable meanwhile) {
        health.markHeard();
        Retries retries = new Retries(HttpOptions.DEFAULT.retries(), health);
        List<Duration> waits = new ArrayList<>();
        assertThatThrownBy(() -> {
                    while (true) {
                        meanwhile.run();
                        waits.add(retries.after(failure, Duration.ZERO));
                    }
                })
                .hasMessageContaining("Gave up");
        return waits;
    }

    @Test
    void theDefaultBackoffOutlastsAPerMinuteLimit() {
        List<Duration> waits = waits(HttpFailure.retry("busy"), () -> {});

        assertThat(waits).hasSize(9);
        assertThat(waits.get(0)).isLessThan(Duration.ofMillis(400));
        assertThat(waits.stream().reduce(Duration.ZERO, Duration::plus))
                .isBetween(Duration.ofSeconds(60), Duration.ofSeconds(120));
    }

    @Test
    void waitsAsLongAsTheServerAsks() {
        HttpFailure limited = HttpFailure.ofStatus(reply(Map.of("retry-after", "7")), 429, "");

        assertThat(waits(limited, () -> {})).hasSize(9).containsOnly(Duration.ofSeconds(7));
        assertThat(waits(limited, health::markAnswered)).hasSizeGreaterThan(100);
    }

    @Test
    void deadlinesAreRetriedInFullOnlyWhileTheServerAnswersOthers() {
        HttpFailure late = HttpFailure.of(Kind.TIMED_OUT, "late");

        assertThat(waits(late, health::markAnswered)).hasSize(9);
        assertThat(waits(late, () -> {})).hasSize(2);
        assertThat(waits(late, () -> {})).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ''   | 1.5                           | PT1.5S
        20   | 9                             | PT0.02S
        soon | 9                             | PT9S
        ''   | Wed, 21 Oct 2015 07:28:30 GMT | PT30S
        ''   | Wed, 21 Oct 2015 07:27:00 GMT |
        ''   | -1                            |
        """)
    void readsTheRetryHeaders(String millis, String retryAfter, Duration delay) {
        HttpReply reply = reply(
                Map.of("retry-after-ms", millis, "retry-after", retryAfter, "date", "Wed, 21 Oct 2015 07:28:00 GMT"));

        assertThat(RetryHeaders.delay(reply)).isEqualTo(Optional.ofNullable(delay));
    }
}
