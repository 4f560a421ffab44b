package dev.personaunit.metric.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What came of an item's repeats. With neither outcomes nor errors, it never ran. */
public record ItemResult<O>(Item item, List<O> outcomes, List<ItemError> errors) {

    /** A repeat that gave no outcome. */
    public record ItemError(
            @JsonProperty("repeat") int repeat,
            @JsonProperty("message") String message) {}

    public static <O> ItemResult<O> notRun(Item item) {
        return new ItemResult<>(item, List.of(), List.of());
    }

    public static <O> ItemResult<O> of(Item item, O outcome) {
        return new ItemResult<>(item, List.of(outcome), List.of());
    }

    public static <O> ItemResult<O> failed(Item item, int repeat, String message) {
        return new ItemResult<>(item, List.of(), List.of(new ItemError(repeat, message)));
    }

    public ItemResult<O> plus(ItemResult<O> later) {
        return new ItemResult<>(
                item,
                Stream.concat(outcomes.stream(), later.outcomes.stream()).toList(),
                Stream.concat(errors.stream(), later.errors.stream()).toList());
    }

    public String id() {
        return item.id();
    }

    public static List<String> ids(List<? extends ItemResult<?>> items) {
        return items.stream().map(ItemResult::id).toList();
    }

    public int attempts() {
        return outcomes.size() + errors.size();
    }

    public Optional<String> error() {
        return errors.stream().findFirst().map(ItemError::message);
    }
}
