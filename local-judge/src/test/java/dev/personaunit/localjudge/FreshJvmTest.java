package dev.personaunit.localjudge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.llm.LlmException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What happens only once in a JVM: the start of the engine. */
class FreshJvmTest {
    @TempDir
    Path folder;

    @Test
    @Tag("model")
    void itOpensNoConnectionAndLeavesDjlOnline() throws Exception {
        LocalJudge.create().prepare(line -> {});

        assertThat(judgeInFreshJvm())
                .contains("claims: 1", "offline: null", "tracking off: true")
                .doesNotContain("connection:");
    }

    @Test
    void anUnsupportedPlatformIsToldBeforeAnyDownload() throws Exception {
        String output = judgeInFreshJvm("-Dos.arch=s390x", "-Dpersonaunit.cache=" + folder.resolve("cache"));

        assertThat(output)
                .contains("fatal: ", "s390x", "replay runs on any")
                .doesNotContain("connection:", "downloading");
    }

    private String judgeInFreshJvm(String... options) throws Exception {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(options));
        command.addAll(List.of(
                "-DDJL_CACHE_DIR=" + folder, "-cp", System.getProperty("java.class.path"), Child.class.getName()));
        Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
        return new String(child.getInputStream().readAllBytes(), UTF_8);
    }

    static final class Child {
        private Child() {}

        public static void main(String[] args) {
            // DJL connects through URL, so this sees any attempt, and stops it before it leaves the JVM.
            URL.setURLStreamHandlerFactory(protocol -> {
                if (protocol.startsWith("http")) {
                    System.out.println("connection: " + protocol);
                    throw new IllegalStateException("No connection may be opened.");
                }
                return null;
            });
            try {
                LocalJudge judge = LocalJudge.fromMirror("https://mirror.invalid");
                System.out.println("claims: "
                        + judge.claims(List.of("I knit."), "", "You own a yacht.")
                                .size());
            } catch (LlmException e) {
                System.out.println((e.isFatal() ? "fatal: " : "") + e.getMessage());
            }
            System.out.println("offline: " + System.getProperty("ai.djl.offline"));
            System.out.println("tracking off: " + System.getProperty("OPT_OUT_TRACKING"));
        }
    }
}
