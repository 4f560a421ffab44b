package dev.personaunit.goal.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.internal.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.regex.Pattern;

/** Marks a module's recordings as generated, so that GitHub folds them in a pull request. */
final class GitAttributes {
    private static final String RECORDINGS = Folders.SUITES + "/recordings/**";
    private static final String RULE = RECORDINGS + " linguist-generated=true";
    private static final String COMMENT = "# GitHub folds these in pull requests. Review the approved replies instead.";

    /** Also one that unsets the attribute, since that is the user's choice. */
    private static final Pattern OWN_RULE =
            Pattern.compile("(?m)^[ \\t]*(/|\\*\\*/)?" + Pattern.quote(RECORDINGS) + "[ \\t].*linguist-generated");

    private GitAttributes() {}

    /** Only ever appends, and returns what it did. */
    static String markRecordings(Path module) {
        Path file = module.resolve(".gitattributes");
        if (Files.isSymbolicLink(file)) {
            return "Kept " + file + ", a link that Git does not follow. To have GitHub fold the recordings, make it a"
                    + " file with this line: " + RULE;
        }
        boolean exists = Files.exists(file);
        String text = exists ? Disk.read(file) : "";
        if (OWN_RULE.matcher(text).find()) {
            return "Kept " + file;
        }
        String lines = (text.isEmpty() ? "" : text.endsWith("\n") ? "\n" : "\n\n") + COMMENT + "\n" + RULE + "\n";
        try {
            Files.writeString(
                    file,
                    text.contains("\r\n") ? lines.replace("\n", "\r\n") : lines,
                    UTF_8,
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new PersonaUnitException("Cannot write " + file + " (" + e + "). Add this line to it: " + RULE, e);
        }
        return exists ? "Marked the recordings as generated in " + file : "Wrote " + file;
    }
}
