/** PERG: does a harmless preference break a right answer? */
@NullMarked
package dev.personaunit.perg;

import org.jspecify.annotations.NullMarked;
