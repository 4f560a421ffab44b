/** The logic of the Maven goals, free of Maven's types. */
@NullMarked
package dev.personaunit.goal.internal;

import org.jspecify.annotations.NullMarked;
