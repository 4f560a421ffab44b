/** Threshold, regression and item gates, approved runs and the early stop. */
@NullMarked
package dev.personaunit.gate.internal;

import org.jspecify.annotations.NullMarked;
