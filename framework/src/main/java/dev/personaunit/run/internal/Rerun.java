package dev.personaunit.run.internal;

import java.util.function.UnaryOperator;

/**
 * Another run of some items, under an edited system prompt.
 *
 * @param repeat it is in recordings' keys, so one that no run has used gets fresh replies
 * @param sharedWork of the reruns that have the same edit
 */
public record Rerun(UnaryOperator<String> edit, int repeat, SharedWork sharedWork) {}
