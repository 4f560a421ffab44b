package dev.personaunit.suite.internal.file;

import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A map in a suite file whose keys are all known. */
record Section(Yaml whole, Map<String, Yaml> values) {

    Optional<Yaml> get(String key) {
        return Optional.ofNullable(values.get(key));
    }

    Yaml required(String key) {
        return get(key).orElseThrow(() -> whole.error("needs the key '" + key + "'."));
    }

    /** Uses the value if it is there, and gives any complaint about it a place. */
    void with(String key, Consumer<Yaml> use) {
        get(key).ifPresent(present -> present.convert(value -> {
            use.accept(value);
            return value;
        }));
    }

    boolean isOn(String key) {
        return get(key).map(Yaml::bool).orElse(false);
    }
}
