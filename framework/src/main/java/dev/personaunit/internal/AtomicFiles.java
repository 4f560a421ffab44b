package dev.personaunit.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.personaunit.PersonaUnitException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Writes a file whole or not at all, so that a crash, a full disk or a second process damages nothing. */
public final class AtomicFiles {

    /** Produces a file's text. */
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    private interface Bytes {
        void writeTo(OutputStream out) throws IOException;
    }

    private AtomicFiles() {}

    public static void write(Path file, String text) {
        replace(file, out -> out.write(text.getBytes(UTF_8)));
    }

    public static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw new PersonaUnitException("Cannot remove " + file + " (" + e + "). Check its permissions.", e);
        }
    }

    public static void write(Path file, Content content) {
        replace(file, bytes -> {
            // Unlike Files.newBufferedWriter, this replaces a lone surrogate instead of throwing.
            try (Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8))) {
                content.writeTo(out);
            }
        });
    }

    private static void replace(Path file, Bytes content) {
        Path draft = file.resolveSibling("." + file.getFileName() + "." + UUID.randomUUID() + ".tmp");
        try {
            Path folder = file.toAbsolutePath().resolveSibling("");
            // Asked first, since creating a folder that exists throws inside the JDK, and each call is a file.
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            try {
                try (OutputStream out = Files.newOutputStream(draft)) {
                    content.writeTo(out);
                }
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException | RuntimeException | Error e) {
                Files.deleteIfExists(draft);
                throw e;
            }
        } catch (IOException e) {
            throw new PersonaUnitException(
                    "Cannot write " + file + " (" + e + "). Check the free space and the folder's permissions.", e);
        }
    }
}
