package dev.personaunit.suite.internal;

/** Defaults that suite files, annotations and the builder share. */
public final class Defaults {
    public static final int CONCURRENCY = 8;
    public static final int TIMEOUT_SECONDS = 300;
    public static final double MAX_ERROR_RATE = 0.01;

    private Defaults() {}
}
