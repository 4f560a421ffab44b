/** PERG's procedure, judge and scoring. */
@NullMarked
package dev.personaunit.perg.internal;

import org.jspecify.annotations.NullMarked;
