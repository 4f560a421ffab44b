package dev.personaunit.metric.internal;

import dev.personaunit.internal.Text;
import java.util.stream.Collectors;

/**
 * Something that the subject said on an item, as approved runs keep it. Characters that are not printable, and spaces at
 * the end of a line, are dropped, so that a reply equals its stored self even after an editor has tidied the file.
 *
 * @param label tells it from the outcome's other replies
 * @param mark what was read in it and how it was graded, in a few words; may be empty
 */
public record Reply(String label, String mark, String text) {
    public Reply {
        label = tidy(label)
                .replace('\n', ' ')
                .replace('[', '(')
                .replace(']', ')')
                .strip();
        mark = tidy(mark).replace('\n', ' ');
        text = tidy(text);
    }

    /** Its mark and an excerpt, on one line. */
    public String brief(int length) {
        return (mark.isEmpty() ? "" : "[" + Text.excerpt(mark, length) + "] ") + Text.excerpt(text, length);
    }

    private static String tidy(String text) {
        return Text.printable(text)
                .lines()
                .map(String::stripTrailing)
                .collect(Collectors.joining("\n"))
                .stripTrailing();
    }
}
