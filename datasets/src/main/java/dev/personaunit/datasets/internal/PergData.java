package dev.personaunit.datasets.internal;

import dev.personaunit.datasets.DatasetException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The PERG authors' dataset, which is theirs to distribute: downloaded on request, checked and cached. */
public final class PergData {
    private static final URI PUBLISHED = URI.create("https://raw.githubusercontent.com/MichiganNLP/"
            + "Benchmark_Improve_LLM_Robustness_in_Personalization/c58e4202e2b8bb83938d1e1e915325b663d7770a/"
            + "data/robuset_main.csv");
    private static final String BLOB_ID = "680034e42a0d9a22356444f8c31dab0430dd873c";
    private static final Duration DEADLINE = Duration.ofMinutes(5);
    private static final String REMEDY = " Try again, or give the URL of a copy with -Dpersonaunit.mirror=URL.";

    private final Path file;
    private final String blobId;

    PergData(Path folder, String blobId) {
        this.file = folder.resolve("pergdata-" + blobId.substring(0, 12) + ".csv");
        this.blobId = blobId;
    }

    /**
     * Downloads the file, unless a good copy is cached, and returns where it is.
     *
     * @param mirror the URL of a copy of the file, or null for the authors' repository
     * @throws DatasetException if the download fails or is not the pinned file; the cache is then unchanged
     */
    public static Path fetch(@Nullable URI mirror) {
        return new PergData(Download.cacheFolder(), BLOB_ID).fetch(mirror == null ? PUBLISHED : mirror, DEADLINE);
    }

    /**
     * Where the cached file is. Never downloads.
     *
     * @throws DatasetException if it is missing or damaged
     */
    public static Path cached() {
        return new PergData(Download.cacheFolder(), BLOB_ID).require();
    }

    Path require() {
        if (!isCached()) {
            throw new DatasetException("pergdata " + (Files.exists(file) ? "is damaged" : "has not been downloaded")
                    + " (" + file + "). Run mvn personaunit:fetch.");
        }
        return file;
    }

    Path fetch(URI from, Duration deadline) {
        if (isCached()) {
            return file;
        }
        if (!Download.isPossible(from)) {
            throw new DatasetException("The mirror must be the http or https URL of the file itself.");
        }
        String shown = Download.serverOf(from) + from.getRawPath();
        Download download = new Download(from, shown, (long) TextFiles.MAX_STREAMED_MB << 20, deadline, REMEDY);
        return download.to(file, bytes -> {}, partial -> {
            String found = blobIdOf(partial);
            if (!found.equals(blobId)) {
                throw new DatasetException(shown + " is not the PERG dataset: its git blob id (a hash) is " + found
                        + ", not " + blobId + ". Nothing was cached." + REMEDY);
            }
        });
    }

    private boolean isCached() {
        try {
            return Files.isRegularFile(file) && blobIdOf(file).equals(blobId);
        } catch (IOException e) {
            throw TextFiles.unreadable(file.toString(), e);
        }
    }

    /** What {@code git hash-object} prints. */
    private static String blobIdOf(Path file) throws IOException {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-1");
            digest.update(("blob " + Files.size(file) + "\0").getBytes(StandardCharsets.US_ASCII));
            Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-1", e);
        }
    }
}
