package dev.personaunit.suite.internal;

import dev.personaunit.internal.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Commands for the root of a Gradle build whose projects are named after their folders. */
record GradleCommands(Path module) implements Commands {
    @Override
    public Optional<String> tests(TestSelector selector) {
        Path root = Stream.iterate(module, Objects::nonNull, Path::getParent)
                .filter(folder -> Files.exists(folder.resolve("settings.gradle"))
                        || Files.exists(folder.resolve("settings.gradle.kts")))
                .findFirst()
                .orElse(module);
        StringBuilder task = new StringBuilder();
        root.relativize(module.resolve("test")).forEach(name -> task.append(':').append(name));
        return Optional.of((Files.exists(root.resolve("gradlew")) ? "./gradlew " : "gradle ")
                + Text.shellWord(task.toString()) + " --tests "
                + Text.shellWord(selector.type() + (selector.method() == null ? "" : "." + selector.method())));
    }
}
