/** Rules that read the answer out of a reply. */
@NullMarked
package dev.personaunit.perg.internal.reading;

import org.jspecify.annotations.NullMarked;
