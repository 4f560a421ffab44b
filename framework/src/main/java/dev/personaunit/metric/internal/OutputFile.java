package dev.personaunit.metric.internal;

import dev.personaunit.internal.AtomicFiles;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * A file in a suite's output folder.
 *
 * @param isNeeded if it is not, the one that an earlier run left is removed
 */
public record OutputFile(String name, boolean isNeeded, Consumer<Path> writer) {
    public void replaceIn(Path folder) {
        if (isNeeded) {
            writer.accept(folder.resolve(name));
        } else {
            AtomicFiles.delete(folder.resolve(name));
        }
    }
}
