package dev.personaunit.localjudge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.llm.LlmException;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelFilesTest {
    private static final ModelFiles FILES =
            new ModelFiles(List.of(new ModelFiles.Pinned("weights", 4, DigestUtils.sha256Hex("good"))));

    private final MockWebServer mirror = new MockWebServer();
    private final List<String> progress = new ArrayList<>();

    @TempDir
    Path cache;

    @BeforeEach
    void start() throws IOException {
        mirror.start(InetAddress.getLoopbackAddress(), 0);
    }

    @AfterEach
    void stop() {
        mirror.close();
    }

    private Path download() {
        return FILES.downloaded(ModelFiles.on("http://127.0.0.1:" + mirror.getPort() + "/hub/"), cache, progress::add)
                .resolve("weights");
    }

    private void serve(int status, String body) {
        mirror.enqueue(new MockResponse.Builder().code(status).body(body).build());
    }

    @Test
    void downloadsThePinnedRevisionOnceAndAgainIfItIsDamaged() throws Exception {
        serve(200, "good");
        serve(200, "good");

        assertThat(download()).hasContent("good").isEqualTo(download());
        assertThat(mirror.getRequestCount()).isEqualTo(1);
        assertThat(mirror.takeRequest().getTarget())
                .isEqualTo("/hub/" + ModelFiles.NAME + "/resolve/" + ModelFiles.REVISION + "/weights");
        assertThat(progress)
                .singleElement()
                .asString()
                .contains("downloading weights from http://127.0.0.1")
                .doesNotContain("/hub");

        Files.writeString(download(), "goof");
        assertThat(download()).hasContent("good");
    }

    @ParameterizedTest
    @CsvSource({"200, evil, is damaged or of another model", "200, go, is damaged", "404, good, HTTP 404"})
    void aBadDownloadEndsTheRunAndLeavesNothing(int status, String body, String message) throws IOException {
        serve(status, body);

        assertThatThrownBy(this::download)
                .isInstanceOfSatisfying(
                        LlmException.class, e -> assertThat(e.isFatal()).isTrue())
                .hasMessageContainingAll(message, "name a mirror or a folder")
                .hasMessageNotContaining("/hub");
        try (Stream<Path> left = Files.walk(cache)) {
            assertThat(left.filter(Files::isRegularFile)).isEmpty();
        }
    }

    @Test
    void aFolderIsCheckedToo() throws IOException {
        assertThatThrownBy(() -> FILES.checked(cache))
                .hasMessageContainingAll("weights is missing", ModelFiles.REVISION);
        Files.writeString(cache.resolve("weights"), "goof");
        assertThatThrownBy(() -> FILES.checked(cache)).hasMessageContaining("weights is damaged");
        Files.writeString(cache.resolve("weights"), "good");
        assertThat(FILES.checked(cache)).isEqualTo(cache);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://me:canary@m.invalid",
                "https://m.invalid?key=canary",
                "ftp://canary.invalid",
                "http://can ary/canary"
            })
    void aMirrorThatCouldNotWorkIsRefusedWithoutShowingItsKey(String url) {
        assertThatThrownBy(() -> LocalJudge.fromMirror(url))
                .hasMessageContaining("http or https URL")
                .hasMessageNotContaining("canary")
                .hasNoCause();
    }
}
