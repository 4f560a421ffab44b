package dev.personaunit.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalPathsTest {
    @TempDir
    Path folder;

    @Test
    void aPathInTheModuleStartsFromThere() {
        Path module = folder.resolve("my shop");
        Path file = Path.of("approved", "bot.json");

        assertThat(new LocalPaths(module).shorten("See " + module.resolve(file) + "."))
                .isEqualTo("See " + file + ".");
    }

    @Test
    void anotherPathKeepsItsLastTwoNames() {
        assertThat(new LocalPaths(folder.resolve("shop")).shorten("See (" + folder.resolve("data/items.csv") + ")."))
                .isEqualTo("See (.../data/items.csv).");
    }

    @Test
    void aShortPathKeepsItsLastName() {
        Path shallow = folder.getRoot().resolve(folder.subpath(0, 2));

        assertThat(new LocalPaths(folder.resolve("shop")).shorten("See " + shallow))
                .isEqualTo("See .../" + shallow.getFileName());
    }

    @Test
    void whatOnlyLooksLikeAPathStays() {
        String message = "POST /v1/chat/completions at http://localhost" + folder + " has no /choices/0/message.";

        assertThat(new LocalPaths(folder.resolve("shop")).shorten(message)).isEqualTo(message);
    }
}
