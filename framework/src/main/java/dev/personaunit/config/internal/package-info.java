/** Values in a suite file, which know their place. Each benchmark reads its own section with these. */
@NullMarked
package dev.personaunit.config.internal;

import org.jspecify.annotations.NullMarked;
