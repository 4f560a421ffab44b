/** The loopback server behind a recording endpoint. */
@NullMarked
package dev.personaunit.llm.internal.endpoint;

import org.jspecify.annotations.NullMarked;
