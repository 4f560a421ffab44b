package dev.personaunit.goal.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Json;
import dev.personaunit.suite.internal.MavenCommands;
import dev.personaunit.suite.internal.RunOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;

/** Hands a POM's {@code personaunit.*} properties to the tests, as Surefire passes on only the command line's. */
public final class TestProperties {
    private static final String FILE = "personaunit.properties";

    /** Only fetch reads it, and its URL may hold a key. */
    private static final String MIRROR = RunOptions.PREFIX + "mirror";

    private TestProperties() {}

    /** Writes the resource, or removes it if there are no such properties. Returns whether it now exists. */
    public static boolean write(Map<String, String> ofPom, Path module, Path resourceRoot, Path testClasses) {
        Properties ours = new Properties();
        ofPom.forEach((name, value) -> {
            if (name.startsWith(RunOptions.PREFIX) && !name.equals(MIRROR)) {
                ours.setProperty(name, value);
            }
        });
        Path file = resourceRoot.resolve(FILE);
        if (ours.isEmpty()) {
            if (Files.exists(file)) {
                AtomicFiles.delete(testClasses.resolve(FILE));
                AtomicFiles.delete(file);
            }
            return false;
        }
        Path own = module.resolve("src/test/resources").resolve(FILE);
        if (Files.exists(own)) {
            throw new PersonaUnitException("Both the POM and " + own + " set personaunit properties, and one would hide"
                    + " the other. Move them all to the POM.");
        }
        if (Disk.update(file, text(ours))) {
            // The resources plugin goes by modification times, which may be too coarse to show the change.
            AtomicFiles.delete(testClasses.resolve(FILE));
        }
        return true;
    }

    /** Tells the tests of a module that uses us how this build was started. */
    public static void write(MavenCommands commands, Pom pom, Path testClasses) {
        if (pom.dependencies().contains("dev.personaunit:personaunit-framework")) {
            Disk.update(testClasses.resolve(MavenCommands.RESOURCE), Json.compact(commands));
        }
    }

    /** Sorted and without the date, so that equal properties give an equal file. */
    private static String text(Properties properties) {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try {
            properties.store(stored, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return stored.toString(UTF_8)
                .lines()
                .filter(line -> !line.startsWith("#"))
                .sorted()
                .collect(Collectors.joining("\n", "", "\n"));
    }
}
