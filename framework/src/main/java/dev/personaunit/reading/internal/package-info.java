/** Rules that read the answer out of a reply. */
@NullMarked
package dev.personaunit.reading.internal;

import org.jspecify.annotations.NullMarked;
