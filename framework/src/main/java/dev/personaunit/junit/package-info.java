/** The annotations that make a class or a suite file a JUnit test. */
@NullMarked
package dev.personaunit.junit;

import org.jspecify.annotations.NullMarked;
