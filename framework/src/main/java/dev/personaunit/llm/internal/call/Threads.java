package dev.personaunit.llm.internal.call;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Threads that never keep the JVM alive, even under a subject that hangs. */
public final class Threads {
    private Threads() {}

    public static ThreadFactory daemons(String name) {
        AtomicInteger number = new AtomicInteger();
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        return work -> {
            Thread thread = new Thread(work, name + "-" + number.incrementAndGet());
            thread.setDaemon(true);
            // Users' code finds its resources through this, whichever thread had the pool grow.
            thread.setContextClassLoader(loader);
            return thread;
        };
    }
}
