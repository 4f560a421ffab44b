package dev.personaunit.suite.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.gate.internal.ApprovedReplies;
import dev.personaunit.internal.Folders;
import dev.personaunit.internal.Hashes;
import dev.personaunit.subject.Fingerprint;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder that shaped a run, with a hash of what it held. Times would not do: a file that is moved back keeps
 * its old one, and a fresh checkout has new ones.
 *
 * @param pattern a fingerprint's pattern, which starts at {@code path}; null for all of it
 */
public record Input(String path, @Nullable String pattern, String hash) {
    private static final String UNREADABLE = "unreadable";
    private static final int CHUNK = 1 << 16;
    private static final int HEADER = 32;

    public static Input of(Path path) {
        return new Input(path.toString(), null, hashOf(path));
    }

    public static Input matching(Path folder, String pattern) {
        try {
            return new Input(
                    folder.toString(),
                    pattern,
                    Fingerprint.ofFiles(folder, List.of(pattern)).toString());
        } catch (PersonaUnitException noMatch) {
            return new Input(folder.toString(), pattern, UNREADABLE);
        }
    }

    /** The file that this text names, if it names one. */
    public static Optional<Input> named(Path folder, String text) {
        try {
            return Optional.of(folder.resolve(text).normalize())
                    .filter(Files::isRegularFile)
                    .map(Input::of);
        } catch (InvalidPathException noPath) {
            return Optional.empty();
        }
    }

    /** So that output copied from CI can be held against the checkout that it is copied to. */
    Input from(Path module) {
        Path absolute = module.resolve(path);
        boolean sameDrive = String.valueOf(absolute.getRoot()).equals(String.valueOf(module.getRoot()));
        return sameDrive ? new Input(module.relativize(absolute).toString().replace('\\', '/'), pattern, hash) : this;
    }

    boolean hasChanged(Path module) {
        Path place = Folders.resolve(module, path).normalize();
        return !hash.equals((pattern == null ? of(place) : matching(place, pattern)).hash);
    }

    String name() {
        return pattern == null ? path : pattern + " in " + path;
    }

    private static String hashOf(Path path) {
        try {
            return Files.isDirectory(path) ? hashOfFolder(path) : hashOfFile(path);
        } catch (IOException e) {
            return UNREADABLE;
        }
    }

    private static String hashOfFolder(Path folder) throws IOException {
        Map<String, String> hashes = new TreeMap<>();
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
                boolean skip = isIncidental(inner) || inner.endsWith(Folders.SUITES + "/recordings");
                return skip && !inner.equals(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() && !isIncidental(file) && !isAnotherSuites(file)) {
                    hashes.put(folder.relativize(file).toString().replace('\\', '/'), hashOf(file));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
                return FileVisitResult.CONTINUE;
            }
        });
        return Hashes.brief(hashes.toString());
    }

    /** What editors and package managers leave. */
    private static boolean isIncidental(Path path) {
        String name = String.valueOf(path.getFileName());
        return name.startsWith(".") || name.endsWith("~") || name.equals("node_modules");
    }

    /** Suite files, and the recordings and approved runs that we write, wherever those are kept. */
    private static boolean isAnotherSuites(Path file) {
        if (!file.toString().endsWith(".json")) {
            return ApprovedReplies.hold(file)
                    || (file.resolveSibling("").endsWith(Folders.SUITES)
                            && file.toString().matches("(?is).*\\.ya?ml"));
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(HEADER), ISO_8859_1).contains("\"formatVersion\"");
        } catch (IOException e) {
            return false;
        }
    }

    /** Line ends do not count. A checksum is enough to notice an edit, and is quick on a large tree. */
    private static String hashOfFile(Path file) throws IOException {
        Checksum checksum = new CRC32C();
        try (InputStream in = Files.newInputStream(file)) {
            for (byte[] chunk = in.readNBytes(CHUNK); chunk.length > 0; chunk = in.readNBytes(CHUNK)) {
                checksum.update(new String(chunk, ISO_8859_1).replace("\r", "").getBytes(ISO_8859_1));
            }
        }
        return Long.toHexString(checksum.getValue());
    }
}
