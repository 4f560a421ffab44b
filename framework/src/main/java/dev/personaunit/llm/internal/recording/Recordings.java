package dev.personaunit.llm.internal.recording;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.AtomicFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** A folder of stored model calls, one file each. Holds no state, so threads and processes can share a folder. */
public final class Recordings {
    /** Half a SHA-256, since paths on Windows are short. */
    static final int KEY_LENGTH = 32;

    private static final Pattern RECORDING = Pattern.compile("[0-9a-f]{32}\\.json");
    private static final Pattern DRAFT = Pattern.compile("\\.[0-9a-f]{32}\\.json\\.[0-9a-f-]{36}\\.tmp");

    private final Path folder;

    /** The folder is created by the first save. */
    public Recordings(Path folder) {
        this.folder = folder;
    }

    /**
     * Empty if there is none, or its file is torn.
     *
     * @throws PersonaUnitException if the file has conflict markers or a newer format, or is no recording
     */
    Optional<Recording> read(String key) {
        return RecordingFormat.read(file(key));
    }

    /** For a file that is about to be replaced, and may therefore be damaged. */
    Optional<Recording> readIfValid(String key) {
        return has(key) ? readIfValid(file(key)) : Optional.empty();
    }

    Path folder() {
        return folder;
    }

    /** Far cheaper than a {@link #read} that finds nothing, but silent on a folder that cannot be read. */
    boolean has(String key) {
        return Files.isRegularFile(file(key));
    }

    /** Tries a write, so that no call is paid for that could not be kept. */
    void checkWritable() {
        Path probe = folder.resolve("." + UUID.randomUUID() + ".tmp");
        AtomicFiles.write(probe, "probe");
        AtomicFiles.delete(probe);
    }

    void save(String key, Recording recording) {
        AtomicFiles.write(file(key), RecordingFormat.write(recording));
    }

    void remove(String key) {
        delete(file(key));
    }

    /** Keeps the file's time, by which prune tells an old recording from one that has just arrived. */
    void markOutdated(String key, Recording old) {
        try {
            FileTime written = Files.getLastModifiedTime(file(key));
            save(key, new Recording(old.call(), old.response(), true));
            Files.setLastModifiedTime(file(key), written);
        } catch (IOException e) {
            throw new PersonaUnitException("Cannot update " + file(key) + " (" + e + "). Check its permissions.", e);
        }
    }

    /** The keys of all the files that are named as recordings, in order. */
    List<String> keys() {
        List<String> keys = new ArrayList<>();
        forEachFile(file -> {
            if (isRecording(file)) {
                keys.add(name(file).substring(0, KEY_LENGTH));
            }
        });
        return keys.stream().sorted().toList();
    }

    /** Says how a call that was not found differs from the closest recording. Reads the whole folder. */
    String explainMiss(RecordedCall missed) {
        Path own = file(missed.key());
        if (Files.exists(own) && RecordingFormat.read(own).isEmpty()) {
            return "Its recording " + own
                    + " is empty or cut short. Restore it from version control, or record it again.";
        }
        ClosestRecording miss = new ClosestRecording(missed);
        keys().forEach(key -> callToShow(file(key)).ifPresent(call -> miss.consider(file(key), call)));
        return miss.closest()
                .flatMap(file -> callToShow(file).map(call -> miss.explain(file, call)))
                .orElse("There are no recordings in " + folder + ".");
    }

    /**
     * Removes the recordings with other keys, and drafts left by a crash. Other files stay.
     *
     * @return the number of recordings removed
     * @throws PersonaUnitException before removing anything, if a file is named as a recording but cannot be read as one
     */
    public int prune(Set<String> usedKeys) {
        List<Path> unused = new ArrayList<>();
        List<Path> drafts = new ArrayList<>();
        forEachFile(file -> {
            if (DRAFT.matcher(name(file)).matches()) {
                drafts.add(file);
            } else if (isRecording(file) && !usedKeys.contains(name(file).substring(0, KEY_LENGTH))) {
                unused.add(file);
            }
        });
        unused.forEach(RecordingFormat::read);
        unused.forEach(Recordings::delete);
        drafts.forEach(Recordings::delete);
        return unused.size();
    }

    private Path file(String key) {
        return folder.resolve(key.substring(0, 2)).resolve(key + ".json");
    }

    private boolean isRecording(Path file) {
        return RECORDING.matcher(name(file)).matches()
                && file.equals(file(name(file).substring(0, KEY_LENGTH)));
    }

    private void forEachFile(Consumer<Path> action) {
        if (!Files.isDirectory(folder)) {
            return;
        }
        try (DirectoryStream<Path> groups = Files.newDirectoryStream(folder, "[0-9a-f][0-9a-f]")) {
            for (Path group : groups) {
                if (Files.isDirectory(group, LinkOption.NOFOLLOW_LINKS)) {
                    try (DirectoryStream<Path> files = Files.newDirectoryStream(group, Files::isRegularFile)) {
                        files.forEach(action);
                    }
                }
            }
        } catch (IOException e) {
            throw new PersonaUnitException("Cannot list the recordings in " + folder + " (" + e + ").", e);
        }
    }

    private static Optional<RecordedCall> callToShow(Path file) {
        return readIfValid(file).map(recording -> recording.call().shown());
    }

    /** A damaged neighbour must not hide the miss that is being explained. */
    private static Optional<Recording> readIfValid(Path file) {
        try {
            return RecordingFormat.read(file);
        } catch (PersonaUnitException e) {
            return Optional.empty();
        }
    }

    private static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw new PersonaUnitException(
                    "Cannot remove " + file + " (" + e + "). Check the folder's permissions.", e);
        }
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }
}
