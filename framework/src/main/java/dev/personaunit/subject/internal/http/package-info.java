/** A product behind its own HTTP API. */
@NullMarked
package dev.personaunit.subject.internal.http;

import org.jspecify.annotations.NullMarked;
