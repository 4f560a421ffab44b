package dev.personaunit.datasets;

import dev.personaunit.datasets.internal.PointPattern;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code mustSay} and {@code mustNotSay} cells. */
final class Points {
    /** A judge is asked about all of a reply's points at once. */
    private static final int MAX_POINTS = 50;

    /** Between bars. The bars inside a pattern are its own. */
    private static final Pattern ENTRY = Pattern.compile("\\s*+(/.+?/(?=\\s*+(?:\\||$))|[^|]++)");

    private Points() {}

    static List<String> of(@Nullable Object cell, String column) {
        if (cell instanceof String text
                && !text.contains("\n")
                && !text.startsWith("[")
                && !text.startsWith(ListLiteral.ARRAY)) {
            return ENTRY.matcher(text).results().map(entry -> entry.group(1)).toList();
        }
        return cell == null ? List.of() : Cells.list(cell, column);
    }

    static List<String> checked(List<String> written, String column) {
        List<String> points =
                DatasetText.cleanFilled(written.stream()).stream().distinct().toList();
        if (points.size() > MAX_POINTS) {
            throw new DatasetException(column + " has more than " + MAX_POINTS + " points. Split the question.");
        }
        for (String point : points) {
            try {
                PointPattern.check(point);
            } catch (IllegalArgumentException e) {
                throw new DatasetException(
                        "the pattern " + DatasetText.quote(point) + " in " + column + " " + e.getMessage(), e);
            }
        }
        return points;
    }
}
