package dev.personaunit.internal;

import java.nio.file.Path;

/** Where a module keeps things. */
public final class Folders {
    /** Suite files, recordings and approved runs, from the module's folder. */
    public static final String SUITES = "src/test/personaunit";

    private Folders() {}

    /** Surefire names the module's folder even when it does not fork; other launchers start in it. */
    public static Path module() {
        return Path.of(System.getProperty("basedir", "")).toAbsolutePath();
    }

    /** The path from the module's folder if it lies inside it, and otherwise as it is. */
    public static String relative(Path module, Path path) {
        return (path.startsWith(module) ? module.relativize(path) : path).toString();
    }
}
