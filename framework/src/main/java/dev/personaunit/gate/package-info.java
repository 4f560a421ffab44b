/** Rules on a result that can fail the build. */
@NullMarked
package dev.personaunit.gate;

import org.jspecify.annotations.NullMarked;
