/** Small tools that every package shares. */
@NullMarked
package dev.personaunit.internal;

import org.jspecify.annotations.NullMarked;
