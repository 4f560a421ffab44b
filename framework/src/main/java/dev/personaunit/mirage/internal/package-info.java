/** MirageBench's procedures, judge and scoring. */
@NullMarked
package dev.personaunit.mirage.internal;

import org.jspecify.annotations.NullMarked;
