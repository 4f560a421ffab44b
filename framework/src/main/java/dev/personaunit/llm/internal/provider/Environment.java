package dev.personaunit.llm.internal.provider;

import java.util.Map;
import java.util.Optional;

/** Environment variables, of which an empty one counts as unset. */
public final class Environment {
    private final Map<String, String> variables;

    public Environment(Map<String, String> variables) {
        this.variables = variables;
    }

    Optional<String> value(String name) {
        return Optional.ofNullable(variables.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }
}
