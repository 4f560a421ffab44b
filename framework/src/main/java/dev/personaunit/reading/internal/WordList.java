package dev.personaunit.reading.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Words and phrases to find in lower-case text. A star at the end of one stands for any ending. */
final class WordList {
    private static final int BUCKETS = 128;

    /** By the low bits of their first character, and the longest first. Most of the rules' time is spent here. */
    private final String[][] entries = new String[BUCKETS][];

    WordList(Stream<String> words) {
        List<String> all = words.distinct()
                .sorted(Comparator.comparing(String::length).reversed())
                .toList();
        Arrays.setAll(
                entries,
                bucket -> all.stream()
                        .filter(entry -> entry.charAt(0) % BUCKETS == bucket)
                        .toArray(String[]::new));
    }

    /** Where the longest entry that starts at an index ends, or -1. */
    int endAt(String text, int at) {
        if (at >= text.length() || PlainText.isWithinWord(text, at)) {
            return -1;
        }
        for (String entry : entries[text.charAt(at) % BUCKETS]) {
            boolean stem = entry.charAt(entry.length() - 1) == '*';
            int end = at + entry.length() - (stem ? 1 : 0);
            if (text.regionMatches(at, entry, 0, end - at)) {
                while (stem && PlainText.isWithinWord(text, end)) {
                    end++;
                }
                if (!PlainText.isWithinWord(text, end)) {
                    return end;
                }
            }
        }
        return -1;
    }

    /** Where the first entry in a text starts, or -1. */
    int indexIn(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (endAt(text, at) >= 0) {
                return at;
            }
        }
        return -1;
    }

    boolean isIn(String text) {
        return indexIn(text) >= 0;
    }

    /** The text after the last entry in it, or all of it. */
    String afterLastIn(String text) {
        int end = 0;
        for (int at = 0; at < text.length(); at++) {
            end = Math.max(end, endAt(text, at));
        }
        return text.substring(end);
    }

    /** Whether a text's first words are an entry. */
    boolean opens(String text) {
        int at = 0;
        while (at < text.length()
                && !Character.isLetterOrDigit(text.charAt(at))
                && !AnswerContext.isSign(text.charAt(at))) {
            at++;
        }
        return endAt(text, at) >= 0;
    }

    /** Whether a text's last words are an entry. */
    boolean ends(String text) {
        return !text.isBlank() && afterLastIn(text).isBlank();
    }
}
