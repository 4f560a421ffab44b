package dev.personaunit.run.internal;

import dev.personaunit.metric.internal.Item;
import java.util.function.Function;

/**
 * An item, and the work that turns it into an outcome.
 *
 * @param run is called for each repeat, on any thread. If a call fails, it lets the exception pass
 */
public record Case<O>(Item item, Function<Models, O> run) {}
