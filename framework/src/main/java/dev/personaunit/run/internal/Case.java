package dev.personaunit.run.internal;

import dev.personaunit.internal.Text;
import dev.personaunit.llm.LlmException;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.metric.internal.ItemResult;
import java.util.function.Function;

/**
 * An item, and the work that turns it into an outcome.
 *
 * @param run is called for each repeat, on any thread. If a call fails, it lets the exception pass
 */
public record Case<O>(Item item, Function<Models, O> run) {

    ItemResult<O> attempt(Models models) {
        try {
            return ItemResult.of(item, run.apply(models));
        } catch (LlmException e) {
            return ItemResult.failed(item, models.repeat(), Text.printable(String.valueOf(e.getMessage())));
        }
    }
}
