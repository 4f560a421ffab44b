package dev.personaunit.maven;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Gives a test class a model and a folder. A build takes seconds, so each proves as much as it can. */
@Tag("maven")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class RealBuilds {
    /** The suites of {@link Project#bothKinds}. */
    static final List<String> BOTH = List.of("bot", "BotTest");

    static final String USUAL_BREAKAGE = Model.BROKEN + " of " + Model.ITEMS;

    Model model;
    private Path root;

    @BeforeAll
    final void start(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) {
        root = folder;
        model = new Model();
    }

    @AfterAll
    final void stop() {
        model.close();
    }

    Project project(String name) {
        return new Project(root.resolve(name), model);
    }
}
