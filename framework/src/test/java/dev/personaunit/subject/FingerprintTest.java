package dev.personaunit.subject;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.llm.LlmReply;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FingerprintTest {
    @TempDir
    Path folder;

    @BeforeEach
    void product() {
        write("src/Bot.java", "one\ntwo\n");
        write("src/deep/er/Prompt.java", "three");
        write("notes.md", "four");
    }

    @ParameterizedTest
    @CsvSource({
        "src/**/*.java, src/Bot.java, true",
        "src/**/*.java, src/deep/er/Prompt.java, true",
        "src/**/*.java, src/New.java, true",
        "src/**/*.java, src/data.txt, false",
        "src/*.java, src/deep/er/Prompt.java, false",
        "'**/*.{java,md}', notes.md, true",
        "src, src/deep/er/Prompt.java, true",
        "src/, src/deep/new.txt, true",
        "./src/Bot.java, src/Bot.java, true",
        "src/Bot.java, notes.md, false"
    })
    void changesWithTheFilesThatItsPatternMatches(String pattern, String edited, boolean changes) {
        String before = of(pattern);

        write(edited, "edited");

        assertThat(!of(pattern).equals(before)).isEqualTo(changes);
    }

    @Test
    void isTheSameInAnotherCheckoutWithOtherLineEnds() {
        write("copy/src/Bot.java", "one\r\ntwo\r\n");

        assertThat(Fingerprint.ofFiles(folder.resolve("copy"), List.of("src/*.java")))
                .hasToString(of("src/*.java"));
    }

    @Test
    void eachPatternMustMatch() {
        assertThatThrownBy(() -> of("src", "scr/**/*.java"))
                .hasMessageContainingAll("'scr/**/*.java' matches no file", folder.toString());
        assertThatThrownBy(this::of).hasMessageContaining("at least one");
    }

    @Test
    void isRefusedOnAModelWhoseRequestsAreVisible() {
        assertThatThrownBy(() -> Assistant.of(request -> LlmReply.of("A")).withFingerprint(Fingerprint.ofVersion("1")))
                .hasMessageContaining("your own lambda");
    }

    private String of(String... patterns) {
        return Fingerprint.ofFiles(folder, List.of(patterns)).toString();
    }

    private void write(String name, String text) {
        AtomicFiles.write(folder.resolve(name), text);
    }
}
