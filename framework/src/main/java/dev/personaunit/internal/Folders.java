package dev.personaunit.internal;

import dev.personaunit.PersonaUnitException;
import java.nio.file.InvalidPathException;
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

    /** As {@link Path#resolve}, with the remedy for a name that the JVM's locale cannot spell. */
    public static Path resolve(Path folder, String path) {
        try {
            return folder.resolve(path);
        } catch (InvalidPathException e) {
            boolean ascii = path.chars().allMatch(character -> character < 128);
            throw new PersonaUnitException("'" + Text.printable(path) + "' cannot name a file in " + folder + ": "
                    + (ascii
                            ? e.getReason() + "."
                            : "Java spells file names in the locale's encoding, "
                                    + System.getProperty("native.encoding")
                                    + ". Set a UTF-8 locale, as with LC_ALL=C.UTF-8, or use a name in ASCII."));
        }
    }

    /** The path from the module's folder if it lies inside it, and otherwise as it is. */
    public static String relative(Path module, Path path) {
        return (path.startsWith(module) ? module.relativize(path) : path).toString();
    }
}
