package dev.personaunit.suite.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Commands for a user to paste where the build was started. Each is empty if we know of none that would work. */
public interface Commands {
    /** For a launcher that we do not know. */
    Commands NONE = new Commands() {};

    /** Runs these tests. */
    default Optional<String> tests(TestSelector selector) {
        return Optional.empty();
    }

    /** Runs a goal of our plugin in this module. */
    default Optional<String> goal(String name) {
        return Optional.empty();
    }

    /** Those of the build that started this JVM. */
    static Commands detect(Path module) {
        if (System.getProperty("org.gradle.test.worker") != null) {
            return new GradleCommands(module);
        }
        return MavenCommands.fromPlugin()
                .orElseGet(() -> Files.exists(module.resolve("pom.xml")) ? MavenCommands.withoutPlugin(module) : NONE);
    }
}
