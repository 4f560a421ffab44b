/** The marks and modes by which a run knows how to treat a model. */
@NullMarked
package dev.personaunit.llm.internal;

import org.jspecify.annotations.NullMarked;
