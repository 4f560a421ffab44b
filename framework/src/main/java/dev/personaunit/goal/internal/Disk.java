package dev.personaunit.goal.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.AtomicFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** File operations whose failures name the file. */
final class Disk {
    private Disk() {}

    /** The folder and all in it, down to this depth; nothing if there is no such folder. */
    static List<Path> walk(Path folder, int depth) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
            return paths.sorted().toList();
        } catch (IOException | UncheckedIOException e) {
            throw unreadable(folder, e);
        }
    }

    static List<Path> filesUnder(Path folder) {
        return walk(folder, Integer.MAX_VALUE).stream()
                .filter(Files::isRegularFile)
                .toList();
    }

    static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    static Instant modified(Path path) {
        try {
            return Files.getLastModifiedTime(path).toInstant();
        } catch (IOException e) {
            throw unreadable(path, e);
        }
    }

    /** Leaves an equal file untouched, so that nothing is compiled again. Returns whether it wrote. */
    static boolean update(Path file, String text) {
        boolean differs = !Files.exists(file) || !read(file).equals(text);
        if (differs) {
            AtomicFiles.write(file, text);
        }
        return differs;
    }

    static PersonaUnitException unreadable(Path path, Exception cause) {
        return new PersonaUnitException("Cannot read " + path + " (" + cause + ").", cause);
    }
}
