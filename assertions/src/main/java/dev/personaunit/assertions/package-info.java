/** Static and fluent assertions on outcomes and results. Start at {@code RobustnessAssertions}. */
@NullMarked
package dev.personaunit.assertions;

import org.jspecify.annotations.NullMarked;
