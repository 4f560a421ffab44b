/** HTTP with deadlines, retries and limits, and without leaking keys. */
@NullMarked
package dev.personaunit.llm.internal.http;

import org.jspecify.annotations.NullMarked;
