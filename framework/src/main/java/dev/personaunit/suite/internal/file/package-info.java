/** The reader of suite files. */
@NullMarked
package dev.personaunit.suite.internal.file;

import org.jspecify.annotations.NullMarked;
