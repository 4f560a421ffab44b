package dev.personaunit.gate.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Hashes;
import dev.personaunit.metric.internal.EvaluationResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The folder of replies beside an approved run. Each evaluation has a file, since Git hosts refuse very large ones. The
 * run holds each file's checksum, so the replies of one run are never taken for another's.
 */
public record ApprovedReplies(Path folder) {
    private static final String FOLDER_SUFFIX = ".replies";
    private static final String FILE_SUFFIX = ".txt";
    private static final int LONGEST_NAME = 80;

    public static ApprovedReplies beside(Path approvedFile) {
        String name = String.valueOf(approvedFile.getFileName()).replaceFirst("\\.json$", "");
        return new ApprovedReplies(approvedFile.resolveSibling(name + FOLDER_SUFFIX));
    }

    /** Whether a file is in such a folder. */
    public static boolean hold(Path file) {
        return file.toString().endsWith(FILE_SUFFIX)
                && String.valueOf(file.getParent()).endsWith(FOLDER_SUFFIX);
    }

    /** Returns the checksum of each file, by its evaluation's id. */
    public Map<String, String> write(List<EvaluationResult<?>> evaluations) {
        Map<String, String> checksums = new HashMap<>();
        for (EvaluationResult<?> result : evaluations) {
            String id = result.key().id();
            checksums.put(id, fileOf(id).write(result));
        }
        return checksums;
    }

    /** Makes the target hold this run's replies and no others. If any is unsound, the target stays as it is. */
    public void copyTo(ApprovedReplies target, ApprovedRun run) {
        Map<String, String> checksums = new HashMap<>();
        run.evaluations().stream()
                .filter(entry -> entry.replies() != null)
                .forEach(entry -> checksums.put(entry.id(), entry.replies()));
        checksums.forEach((id, checksum) -> {
            if (!fileOf(id).has(checksum)) {
                throw new PersonaUnitException(fileOf(id).path() + " is missing, damaged or from another run. Run the"
                        + " suite again, or copy the whole of its output folder.");
            }
        });
        checksums.keySet().forEach(id -> fileOf(id).copyTo(target.fileOf(id)));
        target.keepOnly(checksums.keySet());
    }

    public void delete() {
        keepOnly(Set.of());
    }

    /** As a message names an evaluation's file, without this machine's folders. */
    String nameOf(String evaluation) {
        return folder.getFileName() + "/" + fileOf(evaluation).path().getFileName();
    }

    /** An id that some file system could refuse, or take for another, is told apart by a hash. */
    RepliesFile fileOf(String evaluation) {
        String name = evaluation.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_-]+", "-");
        if (!name.equals(evaluation) || name.length() > LONGEST_NAME) {
            name = name.substring(0, Math.min(name.length(), LONGEST_NAME)) + "-" + Hashes.brief(evaluation);
        }
        return new RepliesFile(folder.resolve(name + FILE_SUFFIX));
    }

    private void keepOnly(Set<String> evaluations) {
        if (!Files.isDirectory(folder)) {
            return;
        }
        Set<Path> kept = evaluations.stream().map(id -> fileOf(id).path()).collect(Collectors.toSet());
        List<Path> files = files();
        List<Path> stale = files.stream()
                .filter(file -> !kept.contains(file) && new RepliesFile(file).isOurs())
                .toList();
        stale.forEach(AtomicFiles::delete);
        if (stale.size() == files.size()) {
            AtomicFiles.delete(folder);
        }
    }

    private List<Path> files() {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        } catch (IOException | UncheckedIOException e) {
            throw new PersonaUnitException("Cannot read " + folder + " (" + e + "). Check its permissions.", e);
        }
    }
}
