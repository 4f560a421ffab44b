/** MirageBench: does the assistant invent things about its user? */
@NullMarked
package dev.personaunit.mirage;

import org.jspecify.annotations.NullMarked;
