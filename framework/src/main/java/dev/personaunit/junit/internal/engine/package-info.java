/** The JUnit Platform engine for suite files. */
@NullMarked
package dev.personaunit.junit.internal.engine;

import org.jspecify.annotations.NullMarked;
