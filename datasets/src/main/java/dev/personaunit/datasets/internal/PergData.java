package dev.personaunit.datasets.internal;

import dev.personaunit.datasets.DatasetException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The PERG authors' dataset, which is theirs to distribute: downloaded on request, checked and cached. */
public final class PergData {
    private static final URI PUBLISHED = URI.create("https://raw.githubusercontent.com/MichiganNLP/"
            + "Benchmark_Improve_LLM_Robustness_in_Personalization/c58e4202e2b8bb83938d1e1e915325b663d7770a/"
            + "data/robuset_main.csv");
    private static final String BLOB_ID = "680034e42a0d9a22356444f8c31dab0430dd873c";
    private static final Duration DEADLINE = Duration.ofMinutes(5);
    private static final String CURE = " Try again, or give the URL of a copy with -Dpersonaunit.mirror=URL.";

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
        return new PergData(cacheFolder(), BLOB_ID).fetch(mirror == null ? PUBLISHED : mirror, DEADLINE);
    }

    /**
     * Where the cached file is. Never downloads.
     *
     * @throws DatasetException if it is missing or damaged
     */
    public static Path cached() {
        return new PergData(cacheFolder(), BLOB_ID).require();
    }

    private static Path cacheFolder() {
        return Stream.of(System.getProperty("personaunit.cache"), System.getenv("PERSONAUNIT_CACHE"))
                .filter(folder -> folder != null && !folder.isBlank())
                .map(Path::of)
                .findFirst()
                .orElseGet(() -> Path.of(System.getProperty("user.home"), ".cache", "personaunit"));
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
        if (from.getHost() == null || !String.valueOf(from.getScheme()).matches("(?i)https?")) {
            throw new DatasetException("The mirror must be the http or https URL of the file itself.");
        }
        // A mirror's user and query may hold a key.
        String shown = from.getScheme() + "://" + from.getHost() + (from.getPort() < 0 ? "" : ":" + from.getPort())
                + from.getRawPath();
        Path partial = file.resolveSibling(UUID.randomUUID() + ".part");
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            try {
                download(from, shown, Files.createFile(partial), deadline);
                String found = blobIdOf(partial);
                if (!found.equals(blobId)) {
                    throw new DatasetException(shown + " is not the PERG dataset: its git blob id (a hash) is " + found
                            + ", not " + blobId + ". Nothing was cached." + CURE);
                }
                return Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw new DatasetException(
                    "Cannot write " + file + " (" + e + "). Set PERSONAUNIT_CACHE to a folder that"
                            + " can be written.",
                    e);
        }
    }

    private static void download(URI from, String shown, Path to, Duration deadline) throws IOException {
        long start = System.nanoTime();
        String failed = "Cannot download " + shown + ": ";
        CompletableFuture<HttpResponse<Path>> call = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NORMAL)
                .connectTimeout(Duration.ofSeconds(30))
                .build()
                .sendAsync(HttpRequest.newBuilder(from).build(), HttpResponse.BodyHandlers.ofFile(to));
        try {
            // The client's own timeout ends with the headers, and it has no limit on size.
            while (!call.isDone()) {
                if (System.nanoTime() - start > deadline.toNanos()) {
                    throw new DatasetException(failed + "not finished after " + deadline.toSeconds() + " s." + CURE);
                }
                if (Files.size(to) > (long) TextFiles.MAX_STREAMED_MB << 20) {
                    throw new DatasetException(failed + "it is over " + TextFiles.MAX_STREAMED_MB + " MB." + CURE);
                }
                Thread.sleep(20);
            }
            int status = call.get().statusCode();
            if (status != 200) {
                throw new DatasetException(failed + "HTTP " + status + "." + CURE);
            }
        } catch (ExecutionException e) {
            throw new DatasetException(failed + e.getCause() + "." + CURE, e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DatasetException(failed + "interrupted.", e);
        } finally {
            call.cancel(true);
        }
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
