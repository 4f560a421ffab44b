package dev.personaunit.datasets.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.datasets.DatasetException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextFilesTest {
    @Test
    void dropsTheMarkAndUnifiesLineEnds(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("prompt.txt"), "\uFEFFCafé\r\n{{facts}}\r\n");
        assertThat(TextFiles.read(file)).isEqualTo("Café\n{{facts}}\n");
    }

    @Test
    void namesAMissingFile(@TempDir Path folder) {
        assertThatThrownBy(() -> TextFiles.read(folder.resolve("prompt.txt")))
                .isInstanceOf(DatasetException.class)
                .hasMessageContaining("prompt.txt does not exist");
    }
}
