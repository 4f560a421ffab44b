package dev.personaunit.datasets;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.AbstractThrowableAssert;

/** A scratch folder that loads what a test writes into it. */
record Folder(Path path) {
    String write(String name, String content) {
        return write(name, content, StandardCharsets.UTF_8);
    }

    String write(String name, String content, Charset charset) {
        try {
            Files.writeString(path.resolve(name), content, charset);
            return name;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Question> questions(String name, String content) {
        return Datasets.questions(write(name, content), path);
    }

    List<Persona> personas(String name, String content) {
        return Datasets.personas(write(name, content), path);
    }

    List<LabelledClaim> claims(String name, String content) {
        return Datasets.labelledClaims(write(name, content), path);
    }

    static AbstractThrowableAssert<?, ?> assertRefused(Runnable load, String name, int line) {
        return assertThatThrownBy(load::run)
                .isInstanceOf(DatasetException.class)
                .hasMessageContaining(name + ", line " + line + ": ");
    }
}
