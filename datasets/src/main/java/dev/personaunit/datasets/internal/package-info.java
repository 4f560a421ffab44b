/** Shared with PersonaUnit's other modules. Not API: it may change in any release. */
@NullMarked
package dev.personaunit.datasets.internal;

import org.jspecify.annotations.NullMarked;
