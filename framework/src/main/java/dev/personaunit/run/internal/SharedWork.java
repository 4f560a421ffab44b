package dev.personaunit.run.internal;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Work that a run has done or is doing. A failure is remembered too, so that asking again cannot reroll it. */
public final class SharedWork {
    private final Map<Object, CompletableFuture<Object>> work = new ConcurrentHashMap<>();

    @SuppressWarnings("unchecked") // Each kind of key is used with one type of value.
    <T> T once(Object key, Supplier<T> supplier) {
        CompletableFuture<Object> mine = new CompletableFuture<>();
        CompletableFuture<Object> earlier = work.putIfAbsent(key, mine);
        if (earlier == null) {
            try {
                mine.complete(supplier.get());
            } catch (RuntimeException | Error e) {
                mine.completeExceptionally(e);
            }
        }
        try {
            return (T) (earlier == null ? mine : earlier).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
