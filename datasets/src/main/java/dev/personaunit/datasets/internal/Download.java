package dev.personaunit.datasets.internal;

import dev.personaunit.datasets.DatasetException;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * One file's way into the cache, where it appears whole and checked, or not at all.
 *
 * @param shown names it in messages
 * @param remedy ends each message about a failure
 */
public record Download(URI from, String shown, long mostBytes, Duration deadline, String remedy) {
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(5);

    /** Throws if the file is not the one that was wanted. */
    public interface Check {
        void accept(Path downloaded) throws IOException;
    }

    public static Path cacheFolder() {
        return Stream.of(System.getProperty("personaunit.cache"), System.getenv("PERSONAUNIT_CACHE"))
                .filter(folder -> folder != null && !folder.isBlank())
                .map(Path::of)
                .findFirst()
                .orElseGet(() -> Path.of(System.getProperty("user.home"), ".cache", "personaunit"));
    }

    public static boolean isPossible(URI from) {
        return from.getHost() != null && String.valueOf(from.getScheme()).matches("(?i)https?");
    }

    /** The server alone, since the rest of an address may hold a key. */
    public static String serverOf(URI from) {
        return from.getScheme() + "://" + from.getHost() + (from.getPort() < 0 ? "" : ":" + from.getPort());
    }

    /** Tells {@code progress} often how many bytes have come. */
    public Path to(Path file, LongConsumer progress, Check check) {
        Path partial = file.resolveSibling(UUID.randomUUID() + ".part");
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            try {
                receive(Files.createFile(partial), progress);
                check.accept(partial);
                return Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw new DatasetException(
                    "Cannot write " + file + " (" + e + "). Set PERSONAUNIT_CACHE to a folder that can be written.", e);
        }
    }

    private void receive(Path to, LongConsumer progress) throws IOException {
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
            for (long size = 0, heard = start; !call.isDone(); Thread.sleep(20)) {
                long now = System.nanoTime();
                if (Files.size(to) > size) {
                    size = Files.size(to);
                    heard = now;
                    progress.accept(size);
                }
                if (now - start > deadline.toNanos() || now - heard > LONGEST_SILENCE.toNanos()) {
                    throw new DatasetException(failed + "not finished after "
                            + Duration.ofNanos(now - start).toSeconds() + " s." + remedy);
                }
                if (size > mostBytes) {
                    throw new DatasetException(failed + "it is over " + (mostBytes >> 20) + " MB." + remedy);
                }
            }
            int status = call.get().statusCode();
            if (status != 200) {
                throw new DatasetException(failed + "HTTP " + status + "." + remedy);
            }
        } catch (ExecutionException e) {
            throw new DatasetException(failed + e.getCause() + "." + remedy, e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DatasetException(failed + "interrupted.", e);
        } finally {
            call.cancel(true);
        }
    }
}
