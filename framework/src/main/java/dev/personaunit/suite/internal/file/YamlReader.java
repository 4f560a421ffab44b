package dev.personaunit.suite.internal.file;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.config.internal.Variables;
import dev.personaunit.config.internal.Yaml;
import dev.personaunit.datasets.DatasetException;
import dev.personaunit.datasets.internal.TextFiles;
import dev.personaunit.suite.internal.Benchmarks;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Parses a suite file, within limits that are far above real use. */
final class YamlReader {
    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_NESTING = 50;

    /** Few enough that aliases of aliases cannot multiply into a large tree. */
    private static final int MAX_ALIASES = 12;

    private static final LoadSettings SETTINGS =
            LoadSettings.builder().setSchema(new CoreSchema()).build();

    private YamlReader() {}

    static Yaml read(Path file, UnaryOperator<@Nullable String> env) {
        if (!Files.isRegularFile(file)) {
            throw new PersonaUnitException(
                    "There is no suite file " + file + ". Check the path, or write one with the goal init.");
        }
        if (file.toFile().length() > MAX_BYTES) {
            throw new PersonaUnitException(
                    file + " is over the limit of 1 MB for a suite file. Keep data in dataset files.");
        }
        try {
            String text = TextFiles.read(file);
            checkShape(file, text);
            return new Yaml(
                    file,
                    new Variables(env),
                    "",
                    new Compose(SETTINGS)
                            .composeString(text)
                            .orElseThrow(
                                    () -> new PersonaUnitException(file + " is empty. A suite needs a subject, and "
                                            + String.join(" or ", Benchmarks.keys()) + ".")));
        } catch (MarkedYamlEngineException e) {
            // The parser's own message quotes the line, which may hold a key.
            throw error(
                    file,
                    e.getProblemMark(),
                    "not valid YAML: " + e.getProblem()
                            + ". Indent with spaces, and put text that holds a colon or starts with { in quotes.");
        } catch (YamlEngineException | DatasetException e) {
            throw new PersonaUnitException(file + " cannot be read as YAML: " + e.getMessage(), e);
        }
    }

    /** The parser builds its tree by recursion, so depth is checked first, on the flat stream of events. */
    private static void checkShape(Path file, String text) {
        int aliases = 0;
        int documents = 0;
        Deque<Optional<?>> open = new ArrayDeque<>();
        StreamReader reader = new StreamReader(SETTINGS, text);
        Parser parser = new ParserImpl(SETTINGS, reader);
        while (hasNext(file, parser, reader)) {
            Event event = parser.next();
            if (event instanceof CollectionStartEvent start) {
                open.push(start.getAnchor());
            } else if (event instanceof CollectionEndEvent) {
                open.pop();
            } else if (event instanceof AliasEvent && ++aliases > MAX_ALIASES) {
                throw error(
                        file,
                        event.getStartMark(),
                        "more aliases than the limit of " + MAX_ALIASES + ". Write the values out.");
            } else if (event instanceof DocumentStartEvent && ++documents > 1) {
                throw error(file, event.getStartMark(), "a second document starts here. Keep one suite to a file.");
            }
            if (open.size() > MAX_NESTING || (event instanceof AliasEvent alias && open.contains(alias.getAnchor()))) {
                throw error(
                        file,
                        event.getStartMark(),
                        "nested deeper than the limit of " + MAX_NESTING + " levels. Flatten it.");
            }
        }
    }

    /** The scanner lets some bad escapes through to the JDK, whose exceptions have no place. */
    private static boolean hasNext(Path file, Parser parser, StreamReader reader) {
        try {
            return parser.hasNext();
        } catch (IllegalArgumentException e) {
            throw error(
                    file,
                    reader.getMark(),
                    "not valid YAML: an escape names no character. Put text with backslashes in single quotes.");
        }
    }

    private static PersonaUnitException error(Path file, Optional<Mark> mark, String complaint) {
        return new PersonaUnitException(
                file + ", line " + (mark.map(Mark::getLine).orElse(0) + 1) + ": " + complaint);
    }
}
