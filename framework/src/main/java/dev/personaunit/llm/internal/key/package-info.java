/** What is a secret, and what a recording's key may therefore hold. */
@NullMarked
package dev.personaunit.llm.internal.key;

import org.jspecify.annotations.NullMarked;
