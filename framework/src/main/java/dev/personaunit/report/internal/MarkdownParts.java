package dev.personaunit.report.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.personaunit.internal.Text;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lists and tables of {@code summary.md}, each of a bounded size. */
final class MarkdownParts {
    private static final int MOST_LINES = 20;
    private static final int LONGEST_TEXT = 400;

    private MarkdownParts() {}

    static String tableHead(String... columns) {
        return row(columns) + "\n" + "|---".repeat(columns.length) + "|\n";
    }

    /** As many lines as fit in this many bytes, and how many did not. Nothing at all without lines. */
    static String part(String head, List<String> lines, String foot, int room) {
        List<String> shown = fitting(lines, MOST_LINES, room);
        return lines.isEmpty()
                ? ""
                : head + joined(shown) + (shown.size() < lines.size() ? "\n" + more(lines.size() - shown.size()) : "")
                        + "\n" + foot;
    }

    /** The first lines, up to a count and a size. */
    static List<String> fitting(List<String> lines, int most, int room) {
        int shown = 0;
        for (int bytes = 0; shown < Math.min(most, lines.size()); shown++) {
            bytes += size(lines.get(shown)) + 1;
            if (bytes > room) {
                break;
            }
        }
        return lines.subList(0, shown);
    }

    static String joined(List<String> lines) {
        return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
    }

    static String more(int count) {
        return Text.number(count) + " more in `report.html`.\n";
    }

    static int size(String markdown) {
        return markdown.getBytes(UTF_8).length;
    }

    static String row(String... cells) {
        return Stream.of(cells).map(MarkdownParts::text).collect(Collectors.joining(" | ", "| ", " |"));
    }

    static String text(String text) {
        return Markdown.escape(Text.excerpt(text, LONGEST_TEXT));
    }
}
