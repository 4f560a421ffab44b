package dev.personaunit.goal.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.Text;
import dev.personaunit.suite.internal.RunOptions;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A goal's properties as the user typed them, by their names without the prefix. A blank one counts as unset. */
public record GoalProperties(Map<String, String> values) {
    public Optional<String> text(String name) {
        return Optional.ofNullable(values.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    public <T> Optional<T> number(String name, Function<String, T> parser) {
        try {
            return text(name).map(parser);
        } catch (NumberFormatException e) {
            throw new PersonaUnitException(
                    RunOptions.PREFIX + name + " is '"
                            + Text.excerpt(text(name).orElseThrow(), 40)
                            + "'. Give a number: a whole one, or for a floor one such as 0.7.",
                    e);
        }
    }
}
