package dev.personaunit.datasets;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The little that is done to users' text. */
final class DatasetText {
    private static final int QUOTED_LENGTH = 60;
    private static final int MOST_NAMED = 20;

    private DatasetText() {}

    /** Drops surrounding space and unifies line ends, so that how a file was saved changes no id and no prompt. */
    static String clean(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(text.charAt(end - 1))) {
            end--;
        }
        String trimmed = text.substring(start, end);
        return trimmed.contains("\r") ? trimmed.replace("\r\n", "\n").replace('\r', '\n') : trimmed;
    }

    static List<String> cleanAll(List<String> texts) {
        return List.copyOf(texts.stream().map(DatasetText::clean).toList());
    }

    /** The same, without those that are then empty. */
    static List<String> cleanFilled(Stream<String> texts) {
        return texts.map(DatasetText::clean).filter(text -> !text.isEmpty()).toList();
    }

    static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF' || c == '\u200B';
    }

    /** A value as a message shows it: short, on one line and harmless to a terminal. */
    static String quote(String text) {
        return '"' + printable(text.length() > QUOTED_LENGTH ? text.substring(0, QUOTED_LENGTH) + "..." : text) + '"';
    }

    /** As in {@code 1,200 questions}. */
    static String count(int number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** As in {@code the columns "a", "b"}, with the first few of many. */
    static String named(String noun, Collection<String> names) {
        return "the " + noun + (names.size() == 1 ? " " : "s ")
                + names.stream().limit(MOST_NAMED).map(DatasetText::quote).collect(Collectors.joining(", "))
                + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "");
    }

    static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}]", " ");
    }
}
