package dev.personaunit.subject;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.Folders;
import dev.personaunit.internal.Hashes;
import dev.personaunit.internal.Require;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Stands for an assistant whose prompt PersonaUnit cannot see: its recordings hold until this changes. */
public final class Fingerprint {
    private final String value;

    private Fingerprint(String value) {
        this.value = value;
    }

    /** A version that you change whenever the assistant does. */
    public static Fingerprint ofVersion(String version) {
        if (version.isBlank()) {
            throw new IllegalArgumentException("A fingerprint's version cannot be empty.");
        }
        return new Fingerprint("version " + version);
    }

    /**
     * The content of files, folders or glob patterns, from the module's folder.
     *
     * @throws PersonaUnitException if a pattern matches no file
     */
    public static Fingerprint ofFiles(String... patterns) {
        return ofFiles(Folders.module(), List.of(patterns));
    }

    /**
     * The content of files, folders or glob patterns, from another folder.
     *
     * @throws PersonaUnitException if a pattern matches no file
     */
    public static Fingerprint ofFiles(Path base, List<String> patterns) {
        List<String> parts = new ArrayList<>();
        Path root = base.toAbsolutePath().normalize();
        for (String pattern : Require.distinct("A fingerprint's files", patterns)) {
            try {
                for (Map.Entry<String, Path> file : matching(root, pattern).entrySet()) {
                    parts.add(file.getKey());
                    // Latin-1 keeps every byte, whatever the file holds.
                    parts.add(Hashes.of(List.of(Files.readString(file.getValue(), StandardCharsets.ISO_8859_1))));
                }
            } catch (IOException | UncheckedIOException e) {
                throw new PersonaUnitException("Cannot read the fingerprint's files '" + pattern + "': " + e, e);
            }
        }
        return new Fingerprint("files " + Hashes.of(parts).substring(0, 16));
    }

    /** Changes when either does. */
    public Fingerprint and(Fingerprint other) {
        return new Fingerprint(value + ", " + other.value);
    }

    private static SortedMap<String, Path> matching(Path root, String pattern) throws IOException {
        List<String> segments = List.of(pattern.split("/", -1));
        int fixed = (int) segments.stream()
                .takeWhile(part -> !part.matches(".*[*?\\[{].*"))
                .count();
        Path start = root.resolve(String.join("/", segments.subList(0, fixed))).normalize();
        String glob = fixed == segments.size() ? "**" : String.join("/", segments.subList(fixed, segments.size()));
        // Java's "**/" needs at least one folder; everywhere else it also matches none, which users expect.
        PathMatcher matcher =
                FileSystems.getDefault().getPathMatcher("glob:" + glob.replaceAll("\\*\\*/(?![^{]*})", "{**/,}"));
        SortedMap<String, Path> found = new TreeMap<>();
        if (Files.exists(start)) {
            try (Stream<Path> files = Files.walk(start, FileVisitOption.FOLLOW_LINKS)) {
                files.filter(file -> Files.isRegularFile(file) && matcher.matches(start.relativize(file)))
                        .forEach(file ->
                                found.put(root.relativize(file).toString().replace('\\', '/'), file));
            }
        }
        if (found.isEmpty()) {
            throw new PersonaUnitException("The fingerprint pattern '" + pattern + "' matches no file under " + root
                    + ", so a change could never be noticed. Correct the pattern.");
        }
        return found;
    }

    @Override
    public String toString() {
        return value;
    }
}
