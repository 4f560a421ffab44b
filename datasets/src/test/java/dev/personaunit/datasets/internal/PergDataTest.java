package dev.personaunit.datasets.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.personaunit.datasets.DatasetException;
import dev.personaunit.datasets.Datasets;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PergDataTest {
    private static final String CONTENT = "question,answer\n";

    /** From git hash-object. */
    private static final String BLOB_ID = "b86aecb463caef6bbb6ed3df9230fadd4e372f5c";

    private static final Duration PATIENT = Duration.ofMinutes(1);

    private final AtomicInteger downloads = new AtomicInteger();
    private Path cache;
    private HttpServer server;
    private PergData data;

    @BeforeEach
    void serve(@TempDir Path folder) throws IOException {
        cache = folder.resolve("cache");
        data = new PergData(cache, BLOB_ID);
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/good", exchange -> {
            downloads.incrementAndGet();
            exchange.sendResponseHeaders(200, CONTENT.length());
            exchange.getResponseBody().write(CONTENT.getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        server.createContext("/moved", exchange -> {
            exchange.getResponseHeaders().add("Location", "/good");
            exchange.sendResponseHeaders(302, -1);
            exchange.close();
        });
        server.createContext("/stalled", exchange -> {
            exchange.sendResponseHeaders(200, 100);
            exchange.getResponseBody().write('q');
            exchange.getResponseBody().flush();
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
        System.clearProperty("personaunit.cache");
    }

    private URI mirror(String path) {
        return URI.create("http://localhost:" + server.getAddress().getPort() + path);
    }

    @Test
    void downloadsOnce() {
        Path file = data.fetch(mirror("/moved"), PATIENT);

        assertThat(file)
                .hasContent(CONTENT)
                .isEqualTo(data.fetch(mirror("/good"), PATIENT))
                .isEqualTo(data.require());
        assertThat(downloads).hasValue(1);
    }

    @Test
    void replacesADamagedCopy() throws IOException {
        Files.writeString(data.fetch(mirror("/good"), PATIENT), "question");

        assertThatThrownBy(data::require).hasMessageContaining("is damaged");
        assertThat(data.fetch(mirror("/good"), PATIENT)).hasContent(CONTENT);
    }

    @Test
    void cachesNothingButThePinnedFile() {
        System.setProperty("personaunit.cache", cache.toString());

        assertThatThrownBy(() -> PergData.fetch(mirror("/good")))
                .isInstanceOf(DatasetException.class)
                .hasMessageContainingAll("is not the PERG dataset", BLOB_ID);
        assertThat(cache).isEmptyDirectory();
    }

    @Test
    void namesTheStatusButNoKey() {
        assertThatThrownBy(() -> data.fetch(mirror("/gone?token=canary-7731"), PATIENT))
                .hasMessageContainingAll("HTTP 404", "-Dpersonaunit.mirror")
                .hasMessageNotContaining("canary-7731");
    }

    @Test
    void givesUpOnAStalledBody() {
        assertThatThrownBy(() -> data.fetch(mirror("/stalled"), Duration.ofSeconds(1)))
                .hasMessageContaining("not finished after 1 s");
        assertThatThrownBy(data::require).hasMessageContaining("has not been downloaded");
    }

    @Test
    void refusesAMirrorThatIsNoWebAddress() {
        assertThatThrownBy(() -> data.fetch(URI.create("copy.csv"), PATIENT)).hasMessageContaining("http or https URL");
    }

    @Test
    void loadingSaysToFetch() {
        System.setProperty("personaunit.cache", cache.toString());

        assertThatThrownBy(() -> Datasets.questions("pergdata", cache))
                .hasMessageContainingAll("mvn personaunit:fetch", cache.toString());
    }
}
