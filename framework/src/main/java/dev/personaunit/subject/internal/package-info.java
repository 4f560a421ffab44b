/** Subjects as a run sees them. */
@NullMarked
package dev.personaunit.subject.internal;

import org.jspecify.annotations.NullMarked;
