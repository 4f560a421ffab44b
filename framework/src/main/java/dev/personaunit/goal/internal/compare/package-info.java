/** The goal that ranks finished runs. */
@NullMarked
package dev.personaunit.goal.internal.compare;

import org.jspecify.annotations.NullMarked;
