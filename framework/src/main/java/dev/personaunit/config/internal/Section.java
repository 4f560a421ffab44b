package dev.personaunit.config.internal;

import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A map in a suite file whose keys are all known. */
public record Section(Yaml whole, Map<String, Yaml> values) {

    public Optional<Yaml> get(String key) {
        return Optional.ofNullable(values.get(key));
    }

    public Yaml required(String key) {
        return get(key).orElseThrow(() -> whole.error("needs the key '" + key + "'."));
    }

    /** Uses the value if it is there, and gives any complaint about it a place. */
    public void with(String key, Consumer<Yaml> use) {
        get(key).ifPresent(present -> present.convert(value -> {
            use.accept(value);
            return value;
        }));
    }

    public boolean isOn(String key) {
        return get(key).map(Yaml::bool).orElse(false);
    }
}
