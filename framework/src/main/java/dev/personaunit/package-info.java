/** PersonaUnit: tests that fail when personalization breaks answers or invents the user. */
@NullMarked
package dev.personaunit;

import org.jspecify.annotations.NullMarked;
