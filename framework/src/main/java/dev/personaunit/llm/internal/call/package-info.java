/** A run's way to its models: recordings, limits and the budget. */
@NullMarked
package dev.personaunit.llm.internal.call;

import org.jspecify.annotations.NullMarked;
