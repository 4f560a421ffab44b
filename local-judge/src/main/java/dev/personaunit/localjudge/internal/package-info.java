/** The way in for suite files. */
@NullMarked
package dev.personaunit.localjudge.internal;

import org.jspecify.annotations.NullMarked;
