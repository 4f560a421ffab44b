package dev.personaunit.suite.internal;

import org.jspecify.annotations.Nullable;

/**
 * What a build tool must be told to run a suite's tests.
 *
 * @param type the binary name of a class
 * @param method null for all of them
 * @param withOthers whether that runs other suites too, which {@code personaunit.suite} must then leave out
 */
public record TestSelector(String type, @Nullable String method, boolean withOthers) {}
