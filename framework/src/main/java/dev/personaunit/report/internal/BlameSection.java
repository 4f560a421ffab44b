package dev.personaunit.report.internal;

import dev.personaunit.PersonaUnitException;
import dev.personaunit.blame.internal.BlameFindings.Paragraph;
import dev.personaunit.internal.AtomicFiles;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Text;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Adds what blame found to the reports that the failed run wrote, in place of what an earlier blame added. */
public final class BlameSection {
    private static final int MOST_BYTES = 3_500;
    private static final int LONGEST_TEXT = 400;
    private static final String START = "<!-- blame -->\n";
    private static final String END = "<!-- end of blame -->\n\n";
    private static final String DATA = "<script type=\"application/json\" id=\"data\">";

    /** No data holds a {@code <}, and the summary's text does only in a diff, which has no empty line to end a mark. */
    private static final Pattern IN_PAGE =
            Pattern.compile("<script type=\"application/json\" id=\"blame-data\">[^<]*+</script>");

    private BlameSection() {}

    /** With no paragraphs, it only removes the earlier ones. */
    public static void write(List<Paragraph> paragraphs, Path folder) {
        edit(folder.resolve("summary.md"), text -> {
            String bare = text.replaceFirst("(?s)" + START + ".*?" + END, "");
            int afterHeading = bare.indexOf("\n\n") + 2;
            return bare.substring(0, afterHeading) + markdown(paragraphs) + bare.substring(afterHeading);
        });
        String data = paragraphs.isEmpty()
                ? ""
                : DATA.replace("data\"", "blame-data\"")
                        + Json.compact(paragraphs).replace("<", "\\u003C") + "</script>";
        edit(
                folder.resolve("report.html"),
                text -> IN_PAGE.matcher(text).replaceFirst("").replace(DATA, data + DATA));
    }

    private static String markdown(List<Paragraph> paragraphs) {
        StringBuilder text = new StringBuilder();
        for (Paragraph paragraph : paragraphs) {
            String next = text(paragraph.text()) + "\n\n"
                    + paragraph.lines().stream()
                            .map(line -> "> " + (line.startsWith("+") ? "**New line:** " : "**Old line:** ")
                                    + text(line.substring(2)) + "\n\n")
                            .collect(Collectors.joining());
            if ((text + next).getBytes(StandardCharsets.UTF_8).length > MOST_BYTES) {
                text.append("The rest is in `report.html`.\n\n");
                break;
            }
            text.append(next);
        }
        return paragraphs.isEmpty() ? "" : START + "### Lines at fault\n\n" + text + END;
    }

    private static String text(String text) {
        return Markdown.escape(Text.excerpt(text, LONGEST_TEXT));
    }

    private static void edit(Path file, UnaryOperator<String> change) {
        try {
            AtomicFiles.write(file, change.apply(Files.readString(file)));
        } catch (IOException e) {
            throw new PersonaUnitException("Cannot read " + file + " (" + e + "). Run the suite again.", e);
        }
    }
}
