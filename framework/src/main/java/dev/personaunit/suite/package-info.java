/** Suites that run from plain Java. */
@NullMarked
package dev.personaunit.suite;

import org.jspecify.annotations.NullMarked;
