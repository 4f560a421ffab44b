/** The counts that every metric is made of. */
@NullMarked
package dev.personaunit.stats;

import org.jspecify.annotations.NullMarked;
