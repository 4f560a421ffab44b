package dev.personaunit.internal;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Work on a thread of its own, which ends before the block that started it does. */
public final class Background<T> implements AutoCloseable {
    private final CompletableFuture<T> work;

    private Background(Supplier<T> work) {
        this.work = CompletableFuture.supplyAsync(work, task -> new Thread(task, "personaunit-background").start());
    }

    public static <T> Background<T> start(Supplier<T> work) {
        return new Background<>(work);
    }

    public static Background<?> run(Runnable work) {
        return start(() -> {
            work.run();
            return true;
        });
    }

    /** Waits for the work, and throws what it threw. */
    public T result() {
        try {
            return work.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Only waits: a block that did not ask for the result has a failure of its own to tell. */
    @Override
    public void close() {
        work.handle((result, failure) -> true).join();
    }
}
