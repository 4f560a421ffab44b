/** Each provider's wire format and errors. */
@NullMarked
package dev.personaunit.llm.internal.provider;

import org.jspecify.annotations.NullMarked;
