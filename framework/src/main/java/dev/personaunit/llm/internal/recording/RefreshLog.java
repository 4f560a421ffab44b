package dev.personaunit.llm.internal.recording;

import dev.personaunit.PersonaUnitException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The list of what a refresh has recorded so far. It is only ever added to, so a run that is killed leaves it usable.
 *
 * @param finished whether the refresh did all that it was asked, which was only a part of the suite
 */
record RefreshLog(Path file, List<Entry> entries, boolean finished) {
    private static final Pattern NAME = Pattern.compile("refresh(?:-\\d{1,9}-of-(\\d{1,9}))?\\.txt");
    private static final Pattern ENTRY = Pattern.compile("([0-9a-f]{32}) (\\w+) ([0-9a-f]{12})");
    private static final String FINISHED = "finished";
    private static final String HEADING = "# A refresh has not covered the whole suite. Only the recordings listed here"
            + " are replayed until it has.";

    /**
     * A recording that is up to date.
     *
     * @param reply a digest, so that an old file that version control puts back does not pass for the new one
     * @param model a digest of its fingerprint
     */
    record Entry(String key, String reply, String model) {}

    /** The shard is written as {@code 2-of-4}, and is empty for any other run. */
    static Path fileIn(Path folder, String shard) {
        return folder.resolve("refresh" + (shard.isEmpty() ? "" : "-" + shard) + ".txt");
    }

    static List<RefreshLog> allIn(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            List<RefreshLog> logs = new ArrayList<>();
            for (Path file : files.filter(path -> name(path).matches()).sorted().toList()) {
                read(file).ifPresent(logs::add);
            }
            return logs;
        } catch (IOException e) {
            throw new PersonaUnitException("Cannot read the recordings in " + folder + " (" + e + ").", e);
        }
    }

    /** Whether every shard of one split has finished, so that together they have covered the suite. */
    static boolean coverTheSuite(List<RefreshLog> logs) {
        return logs.stream()
                .filter(RefreshLog::finished)
                .flatMap(log -> name(log.file).results().map(parts -> parts.group(1)))
                .filter(Objects::nonNull)
                .collect(Collectors.groupingBy(Long::valueOf, Collectors.counting()))
                .entrySet()
                .stream()
                .anyMatch(split -> split.getKey().equals(split.getValue()));
    }

    static void open(Path file) {
        if (!Files.exists(file)) {
            append(file, HEADING);
        }
    }

    static void add(Path file, Entry entry) {
        append(file, entry.key + " " + entry.reply + " " + entry.model);
    }

    static void finish(Path file) {
        append(file, FINISHED);
    }

    private static Optional<RefreshLog> read(Path file) throws IOException {
        try {
            List<String> lines = Files.readAllLines(file, StandardCharsets.ISO_8859_1);
            List<Entry> entries = lines.stream()
                    .flatMap(line -> ENTRY.matcher(line).results())
                    .map(parts -> new Entry(parts.group(1), parts.group(2), parts.group(3)))
                    .toList();
            return Optional.of(new RefreshLog(file, entries, lines.contains(FINISHED)));
        } catch (NoSuchFileException removedByAnotherShard) {
            return Optional.empty();
        }
    }

    private static void append(Path file, String line) {
        try {
            Files.writeString(file, line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new PersonaUnitException(
                    "Cannot write " + file + " (" + e + "). Check the free space and the folder's permissions.", e);
        }
    }

    private static Matcher name(Path file) {
        return NAME.matcher(String.valueOf(file.getFileName()));
    }
}
