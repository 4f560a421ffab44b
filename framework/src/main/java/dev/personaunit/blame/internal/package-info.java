/** Finds the lines of a prompt that made a gate fail. No part of the API. */
@NullMarked
package dev.personaunit.blame.internal;

import org.jspecify.annotations.NullMarked;
