package dev.personaunit.run.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private final List<String> lines = new ArrayList<>();
    private final AtomicLong nanos = new AtomicLong();
    private final Progress progress = new Progress("perg", 1000, lines::add, nanos::get);

    @Test
    void aShortRunSaysNothing() {
        advance(14, 999);

        assertThat(lines).isEmpty();
    }

    @Test
    void aLongRunGivesTheTimeLeftAtIntervals() {
        advance(15, 0);
        advance(15, 2);
        advance(1, 98);
        advance(29, 0);
        advance(30, 800);

        assertThat(lines)
                .containsExactly(
                        "perg: 0 of 1,000 items",
                        "perg: 2 of 1,000 items, about 4 h 9 min left",
                        "perg: 100 of 1,000 items, about 9 min left",
                        "perg: 900 of 1,000 items, about 10 s left");
    }

    private void advance(int seconds, int items) {
        nanos.addAndGet(TimeUnit.SECONDS.toNanos(seconds));
        IntStream.range(0, items).forEach(item -> progress.itemDone());
        progress.reportIfDue();
    }
}
