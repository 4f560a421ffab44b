/** A judge of claims that runs in the tests' own JVM, and needs no key. */
@NullMarked
package dev.personaunit.localjudge;

import org.jspecify.annotations.NullMarked;
