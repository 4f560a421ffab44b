package dev.personaunit.goal.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Finds a file that runs write, from whichever path a user has at hand. */
public final class RunFiles {
    private RunFiles() {}

    /** The path itself, else the file of that name in it, else those in the suites' folders inside it. Never empty. */
    public static List<Path> find(Path path, String name) {
        if (Files.isRegularFile(path)) {
            return List.of(path);
        }
        if (Files.isRegularFile(path.resolve(name))) {
            return List.of(path.resolve(name));
        }
        List<Path> found = List.of();
        if (Files.isDirectory(path)) {
            try (Stream<Path> suites = Files.list(path)) {
                found = suites.map(suite -> suite.resolve(name))
                        .filter(Files::isRegularFile)
                        .sorted()
                        .toList();
            } catch (IOException e) {
                throw new PersonaUnitException("Cannot list " + path + " (" + e + "). Check its permissions.", e);
            }
        }
        if (found.isEmpty()) {
            throw new PersonaUnitException(
                    "There is no " + name + " at " + path + ". Check the path, or run the suite first.");
        }
        return found;
    }

    /** As {@link #find}, where {@code property} must name one file, which holds {@code what}. */
    public static Path findOne(Path path, String name, String what, String property) {
        List<Path> found = find(path, name);
        if (found.size() > 1) {
            throw new PersonaUnitException("Several suites have " + what + ". Set " + property + " to one of: "
                    + Text.some(found.stream().map(Path::toString).toList()) + ".");
        }
        return found.get(0);
    }
}
