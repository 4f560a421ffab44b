package dev.personaunit.config.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.datasets.DatasetException;
import dev.personaunit.internal.Folders;
import dev.personaunit.internal.Names;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.internal.key.Secrecy;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * A value in a suite file, which knows its place, so that every error can name it.
 *
 * @param path its keys from the root, such as {@code perg.gates}
 */
public record Yaml(Path file, Variables variables, String path, Node node) {

    public boolean isMap() {
        return node instanceof MappingNode;
    }

    public boolean isList() {
        return node instanceof SequenceNode;
    }

    /** The entries of a map with any keys. */
    public Map<String, Yaml> entries() {
        return entries(null);
    }

    /** This value as a map that has none but these keys. */
    public Section section(Collection<String> keys) {
        return new Section(this, entries(keys));
    }

    /** A list's values; a single value counts as a list of one. */
    public List<Yaml> list() {
        if (!(node instanceof SequenceNode sequence)) {
            return List.of(this);
        }
        if (sequence.getValue().isEmpty()) {
            throw error("is an empty list. Add an entry, or remove the key.");
        }
        return sequence.getValue().stream()
                .map(value -> new Yaml(file, variables, path, value))
                .toList();
    }

    public String text() {
        return text(variable -> {
            throw needs(variable);
        });
    }

    /** The text with its variables filled in. */
    public String text(Consumer<String> whenUnset) {
        return variables.fill(written(), whenUnset);
    }

    public PersonaUnitException needs(String variable) {
        return error("needs the environment variable " + variable + ". Set it, or give a default: ${env:" + variable
                + ":-default}.");
    }

    public double number() {
        return decimal("a number, such as 0.10").doubleValue();
    }

    public int integer() {
        try {
            return decimal("a whole number").intValueExact();
        } catch (ArithmeticException e) {
            throw mismatch("a whole number");
        }
    }

    public boolean bool() {
        String text = text().toLowerCase(Locale.ROOT);
        if (!text.equals("true") && !text.equals("false")) {
            throw mismatch("true or false");
        }
        return text.equals("true");
    }

    public Duration seconds() {
        double seconds = number();
        if (seconds < 0.001 || seconds > Duration.ofDays(1).toSeconds()) {
            throw mismatch("a number of seconds above 0, and at most a day");
        }
        return Duration.ofMillis(Math.round(1000 * seconds));
    }

    /** A path, from the suite file's folder. */
    public Path relativePath() {
        return Folders.resolve(file.resolveSibling(""), text()).normalize();
    }

    public <E extends Enum<E>> List<E> constants(Class<E> type, String what) {
        return list().stream()
                .map(entry -> entry.convert(value -> Names.parse(type, what, value.text())))
                .toList();
    }

    /** Maps, lists and scalars, for a request's body. */
    @Nullable
    public Object plain(Function<Yaml, String> text) {
        if (isMap()) {
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            entries().forEach((key, value) -> map.put(key, value.plain(text)));
            return map;
        }
        if (node instanceof SequenceNode sequence) {
            List<@Nullable Object> values = new ArrayList<>();
            sequence.getValue().forEach(value -> values.add(new Yaml(file, variables, path, value).plain(text)));
            return values;
        }
        Tag tag = node.getTag();
        if (tag.equals(Tag.NULL)) {
            return null;
        }
        if (tag.equals(Tag.INT) || tag.equals(Tag.FLOAT)) {
            return decimal("a number");
        }
        return tag.equals(Tag.BOOL) ? (Object) bool() : text.apply(this);
    }

    /** Every single value in it, at any depth. */
    public Stream<Yaml> scalars() {
        if (node instanceof SequenceNode sequence) {
            return sequence.getValue().stream().flatMap(value -> new Yaml(file, variables, path, value).scalars());
        }
        if (isMap()) {
            return entries().values().stream().flatMap(Yaml::scalars);
        }
        return node.getTag().equals(Tag.NULL) ? Stream.empty() : Stream.of(this);
    }

    /** Reads this value, and gives any complaint about it a place. */
    public <T> T convert(Function<Yaml, T> reader) {
        try {
            return reader.apply(this);
        } catch (IllegalArgumentException | DatasetException | PersonaUnitException e) {
            // Not kept as a cause, since its message may repeat a key.
            String message = variables.hide(String.valueOf(e.getMessage()));
            throw new PersonaUnitException(message.startsWith(file + ", line ") ? message : place() + ": " + message);
        }
    }

    public PersonaUnitException error(String complaint) {
        return new PersonaUnitException(place() + " " + complaint);
    }

    private Map<String, Yaml> entries(@Nullable Collection<String> keys) {
        if (!(node instanceof MappingNode mapping)) {
            throw error(
                    "must hold keys with values" + (keys == null ? "." : ", from: " + String.join(", ", keys) + "."));
        }
        Map<String, Yaml> entries = new LinkedHashMap<>();
        for (NodeTuple entry : mapping.getValue()) {
            Yaml key = new Yaml(file, variables, path, entry.getKeyNode());
            String name = key.written();
            String[] joined = name.split("[:=]", 2);
            if (joined.length == 2 && entry.getValueNode() instanceof ScalarNode value && isOmitted(value)) {
                throw key.error("has a key that runs into its value, after '" + shown(joined[0])
                        + "'. Put a colon and a space between them.");
            }
            String shown = shown(name);
            if (keys != null && !keys.contains(name)) {
                throw new PersonaUnitException(key.place() + ": " + Names.unknown("key", shown, keys));
            }
            if (entries.put(
                            name,
                            new Yaml(
                                    file, variables, path.isEmpty() ? shown : path + "." + shown, entry.getValueNode()))
                    != null) {
                throw key.error("has the key '" + shown + "' twice. Keep one.");
            }
        }
        return entries;
    }

    private static boolean isOmitted(ScalarNode value) {
        return value.getTag().equals(Tag.NULL) && value.getValue().isEmpty();
    }

    /** A key for a message. After a slip in punctuation, it may hold the secret that was meant as its value. */
    private static String shown(String key) {
        String[] parts = key.split("[:=\\s]+", 2);
        if (Secrecy.looksSecret(parts[0])) {
            return "***";
        }
        boolean holdsSecret = parts.length == 2
                && (Secrecy.ofPair(Map.entry(parts[0], parts[1])) != Secrecy.NONE || Secrecy.looksSecret(parts[1]));
        return holdsSecret ? parts[0] + " ***" : key;
    }

    private String written() {
        if (!(node instanceof ScalarNode scalar)) {
            throw error("must be a single value. If it is text that starts with { or [, put it in quotes.");
        }
        if (scalar.getTag().equals(Tag.NULL)) {
            throw error("has no value. Give it one, or remove the key.");
        }
        return scalar.getValue();
    }

    private BigDecimal decimal(String expected) {
        try {
            return new BigDecimal(text().strip());
        } catch (NumberFormatException e) {
            throw mismatch(expected);
        }
    }

    /** Shows what is written, never what a variable holds, which may be a secret. */
    private PersonaUnitException mismatch(String expected) {
        return error("is '" + Text.excerpt(written(), 60) + "', and must be " + expected + ".");
    }

    public String place() {
        return file + ", line " + (node.getStartMark().map(Mark::getLine).orElse(0) + 1) + ": "
                + (path.isEmpty() ? "the suite" : path);
    }
}
