package dev.personaunit.reading.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Stream;

/** Words and phrases to find in lower-case text. A star at the end of one stands for any ending. */
final class WordList {
    private static final int BUCKETS = 128;

    private record Entry(String start, boolean stem) {}

    /** By the low bits of their first character, and the longest first. Most of the rules' time is spent here. */
    private final Entry[][] entries = new Entry[BUCKETS][0];

    WordList(Stream<String> words) {
        words.distinct().sorted(Comparator.comparing(String::length).reversed()).forEachOrdered(this::add);
    }

    private void add(String word) {
        boolean stem = word.endsWith("*");
        int bucket = word.charAt(0) % BUCKETS;
        int size = entries[bucket].length;
        entries[bucket] = Arrays.copyOf(entries[bucket], size + 1);
        entries[bucket][size] = new Entry(stem ? word.substring(0, word.length() - 1) : word, stem);
    }

    /** Where the longest entry that starts at an index ends, or -1. */
    int endAt(String text, int at) {
        if (at >= text.length() || PlainText.isWithinWord(text, at)) {
            return -1;
        }
        for (Entry entry : entries[text.charAt(at) % BUCKETS]) {
            if (text.startsWith(entry.start(), at)) {
                int end = at + entry.start().length();
                while (entry.stem() && PlainText.isWithinWord(text, end)) {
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
