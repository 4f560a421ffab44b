package dev.personaunit.llm.internal;

import java.util.Optional;
import java.util.function.Consumer;

/** Marks a judge that is sent data and none of our prompts, so that asking it again would change nothing. */
public interface TypedModel {
    /** Does any slow start. A run calls it once, before its first call and outside any deadline. */
    void prepare(Consumer<String> progress);

    /** How well it has been measured to agree with a reference. */
    Optional<String> agreement();

    /** The class that does the judging. */
    Class<?> implementation();
}
