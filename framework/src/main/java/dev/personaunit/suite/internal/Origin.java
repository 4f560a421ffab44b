package dev.personaunit.suite.internal;

import dev.personaunit.internal.Folders;
import dev.personaunit.internal.Text;
import java.nio.file.Path;

/**
 * Where a suite is written.
 *
 * @param place its file or class, for messages
 * @param rerun the command that runs it alone
 */
public record Origin(String place, String rerun) {

    public static Origin plainJava(String name) {
        return new Origin("Suite " + name, "run the program with");
    }

    public static Origin file(Path file) {
        Path module = Folders.module();
        String path = (file.startsWith(module) ? module.relativize(file) : file).toString();
        return new Origin(file.toString(), "mvn personaunit:run " + Text.shellWord("-Dpersonaunit.suite=" + path));
    }

    /** The command that has Surefire run these tests. */
    public static String surefire(String tests) {
        return "mvn test " + Text.shellWord("-Dtest=" + tests);
    }
}
