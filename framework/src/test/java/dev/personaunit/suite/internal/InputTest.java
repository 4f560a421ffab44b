package dev.personaunit.suite.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.internal.AtomicFiles;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputTest {
    @TempDir
    Path module;

    @ParameterizedTest
    @CsvSource({
        "java/Bot.java, true",
        "resources/prompt.yaml, true",
        "personaunit/items.json, true",
        "personaunit/other.yaml, false",
        "personaunit/recordings/other/state, false",
        "personaunit/approved/other.replies/perg.txt, false",
        "java/.Bot.java.swp, false"
    })
    void aFolderChangesWithWhatCodeCouldRead(String file, boolean changes) {
        Path folder = module.resolve("src/test");
        AtomicFiles.write(folder.resolve("java/Bot.java"), "old");
        Input input = Input.of(folder).from(module);

        AtomicFiles.write(folder.resolve(file), "new");
        AtomicFiles.write(folder.resolve("accepted/other.json"), "{\n  \"formatVersion\" : 1}");

        assertThat(input.hasChanged(module)).isEqualTo(changes);
    }

    @Test
    void aFingerprintsPatternChangesWithTheFilesThatItMatches() {
        AtomicFiles.write(module.resolve("app/a.py"), "a");
        Input input = Input.matching(module, "**/*.py").from(module);

        AtomicFiles.write(module.resolve("app/notes.txt"), "b");
        assertThat(input.hasChanged(module)).isFalse();
        AtomicFiles.write(module.resolve("app/b.py"), "b");
        assertThat(input.hasChanged(module)).isTrue();
    }
}
