package dev.personaunit.llm.internal.call;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The subject's or the judge's share of a run: each has its own limit and its own bill. */
public final class Lane {
    final String role;
    final Semaphore permits;
    final LongAdder sent = new LongAdder();
    final LongAdder replayed = new LongAdder();
    private final LongAdder inputTokens = new LongAdder();
    private final LongAdder outputTokens = new LongAdder();
    private final @Nullable Prices prices;

    public Lane(String role, int concurrency, @Nullable Prices prices) {
        this.role = role;
        this.permits = new Semaphore(concurrency, true);
        this.prices = prices;
    }

    void addTokens(long input, long output) {
        inputTokens.add(input);
        outputTokens.add(output);
    }

    public Usage usage() {
        long input = inputTokens.sum();
        long output = outputTokens.sum();
        return new Usage(sent.sum(), replayed.sum(), input, output, prices == null ? null : prices.of(input, output));
    }
}
