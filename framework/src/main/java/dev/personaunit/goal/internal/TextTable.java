package dev.personaunit.goal.internal;

import dev.personaunit.report.internal.Markdown;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table of plain text. */
public record TextTable(List<String> header, List<List<String>> rows) {
    public String console() {
        int[] widths = IntStream.range(0, header.size())
                .map(column ->
                        all().mapToInt(row -> row.get(column).length()).max().orElseThrow())
                .toArray();
        return all().map(row -> IntStream.range(0, widths.length)
                        .mapToObj(column -> row.get(column)
                                + " ".repeat(widths[column] - row.get(column).length()))
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .collect(Collectors.joining("\n"));
    }

    public String markdown() {
        return line(header) + "|---".repeat(header.size()) + "|\n"
                + rows.stream().map(TextTable::line).collect(Collectors.joining());
    }

    private static String line(List<String> cells) {
        return cells.stream().map(Markdown::escape).collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private Stream<List<String>> all() {
        return Stream.concat(Stream.of(header), rows.stream());
    }
}
