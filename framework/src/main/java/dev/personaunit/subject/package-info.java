/** The assistant under test, and its user. */
@NullMarked
package dev.personaunit.subject;

import org.jspecify.annotations.NullMarked;
