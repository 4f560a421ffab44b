/** Chat models: providers, scripts and the recording endpoint. */
@NullMarked
package dev.personaunit.llm;

import org.jspecify.annotations.NullMarked;
