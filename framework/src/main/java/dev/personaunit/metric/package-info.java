/** Outcomes, results and the metrics that count them. */
@NullMarked
package dev.personaunit.metric;

import org.jspecify.annotations.NullMarked;
