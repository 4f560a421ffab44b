/**
 * Intervals, tests and sample sizes. Not part of the API.
 *
 * <p>Random numbers come from Hipparchus's Mersenne Twister, so a seed gives the same result on every JDK.
 */
@NullMarked
package dev.personaunit.stats.internal;

import org.jspecify.annotations.NullMarked;
