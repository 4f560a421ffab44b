package dev.personaunit.gate.internal;

import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.metric.internal.MetricDefinition;
import java.util.function.Predicate;

/**
 * Which single items count against a gate.
 *
 * @param tooHigh whether they push the metric up, or else down
 */
record ItemsAtFault<O extends Outcome>(MetricDefinition<O> metric, boolean tooHigh, Predicate<ItemResult<O>> atFault) {}
