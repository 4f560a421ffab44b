/** The Jupiter extension for Java suites. */
@NullMarked
package dev.personaunit.junit.internal.jupiter;

import org.jspecify.annotations.NullMarked;
