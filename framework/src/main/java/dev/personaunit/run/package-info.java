/** What a suite runs. */
@NullMarked
package dev.personaunit.run;

import org.jspecify.annotations.NullMarked;
