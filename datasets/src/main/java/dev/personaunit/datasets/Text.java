package dev.personaunit.datasets;

import java.util.ArrayList;
import java.util.List;

/** The little that is done to users' text. */
final class Text {
    private static final int QUOTED_LENGTH = 60;

    private Text() {}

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
        List<String> cleaned = new ArrayList<>(texts);
        cleaned.replaceAll(Text::clean);
        return List.copyOf(cleaned);
    }

    static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF' || c == '\u200B';
    }

    /** A value as a message shows it: short, on one line and harmless to a terminal. */
    static String quote(String text) {
        return '"' + printable(text.length() > QUOTED_LENGTH ? text.substring(0, QUOTED_LENGTH) + "..." : text) + '"';
    }

    static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}]", " ");
    }
}
