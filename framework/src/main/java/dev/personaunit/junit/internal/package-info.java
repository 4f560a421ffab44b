/** What the engine and the Jupiter extension share. */
@NullMarked
package dev.personaunit.junit.internal;

import org.jspecify.annotations.NullMarked;
