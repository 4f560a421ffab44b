package dev.personaunit.datasets.internal;

import dev.personaunit.datasets.DatasetException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.mozilla.universalchardet.ReaderFactory;

/** Turns users' files into text, whichever encoding they were saved in. Failures are {@link DatasetException}s. */
public final class TextFiles {
    /** The most that is read as a stream. */
    static final int MAX_STREAMED_MB = 256;

    /** The most that is held whole in memory. */
    private static final int MAX_HELD_MB = 64;

    private TextFiles() {}

    /** The whole file without a byte-order mark, and with every line end as {@code \n}. */
    public static String read(Path file) {
        try (Reader in = open(file, MAX_HELD_MB)) {
            StringWriter text = new StringWriter();
            in.transferTo(text);
            return text.toString().replace("\r\n", "\n").replace('\r', '\n');
        } catch (IOException e) {
            throw unreadable(file.toString(), e);
        }
    }

    /** Opens a file that may be too large to hold in memory. */
    public static BufferedReader open(Path file) {
        return open(file, MAX_STREAMED_MB);
    }

    /** Opens a class-path resource, which messages call by this name. */
    public static BufferedReader open(String name, URL resource) {
        try {
            return ReaderFactory.createBufferedReader(bytes(name, resource), StandardCharsets.UTF_8);
        } catch (IOException | IllegalArgumentException e) {
            throw unreadable(name, e);
        }
    }

    /** All of a class-path resource, which need not be text. */
    public static byte[] bytes(String name, URL resource) {
        try {
            URLConnection connection = resource.openConnection();
            // A cached connection would keep the jar open.
            connection.setUseCaches(false);
            try (InputStream in = connection.getInputStream()) {
                byte[] bytes = in.readNBytes((MAX_HELD_MB << 20) + 1);
                checkSize(name, bytes.length, MAX_HELD_MB);
                return bytes;
            }
        } catch (IOException | IllegalArgumentException e) {
            throw unreadable(name, e);
        }
    }

    /** All of a file, which need not be text. */
    public static byte[] bytes(Path file) {
        try {
            check(file, MAX_HELD_MB);
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new DatasetException(file + " cannot be read (" + e + "). Check its permissions.", e);
        }
    }

    private static BufferedReader open(Path file, int maxMegabytes) {
        try {
            check(file, maxMegabytes);
            return ReaderFactory.createBufferedReader(file.toFile(), StandardCharsets.UTF_8);
        } catch (IOException | IllegalArgumentException e) {
            throw unreadable(file.toString(), e);
        }
    }

    private static void check(Path file, int maxMegabytes) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new DatasetException(file.toAbsolutePath().normalize()
                    + (Files.exists(file) ? " is not a file." : " does not exist.") + " Check the path.");
        }
        checkSize(file.toString(), Files.size(file), maxMegabytes);
    }

    /** The error for a file that failed while it was opened or decoded. */
    public static DatasetException unreadable(String name, Exception cause) {
        return new DatasetException(
                name + " cannot be read (" + cause + "). Check its permissions, and that it is saved as UTF-8.", cause);
    }

    private static void checkSize(String name, long bytes, int maxMegabytes) {
        if (bytes > (long) maxMegabytes << 20) {
            throw new DatasetException(name + " is over the limit of " + maxMegabytes + " MB. Split or shorten it.");
        }
    }
}
