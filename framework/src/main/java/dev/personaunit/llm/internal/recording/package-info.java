/** Model calls stored as files. */
@NullMarked
package dev.personaunit.llm.internal.recording;

import org.jspecify.annotations.NullMarked;
