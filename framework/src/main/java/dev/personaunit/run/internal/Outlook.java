package dev.personaunit.run.internal;

import java.nio.file.Path;

/**
 * What planning needs to know of a suite. It is known before there is a subject.
 *
 * @param base where relative dataset paths start
 */
public record Outlook(Path base, long seed, boolean hasJudge, int repeats, boolean earlyStop, boolean failOnItem) {}
