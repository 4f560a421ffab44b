/** The goal that scores a judge of claims against labelled ones. */
@NullMarked
package dev.personaunit.goal.internal.calibrate;

import org.jspecify.annotations.NullMarked;
