package dev.personaunit.llm.internal.recording;

import dev.personaunit.internal.LineEdits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The changed lines of two texts, short enough for an error message. */
final class LineDiff {
    private static final int MAX_LINES = 16;
    private static final int WIDTH = 140;
    private static final int CONTEXT = 40;
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Z}&&[^ ]]|(?<!:) $");

    private final List<String> removed = new ArrayList<>();
    private final List<String> added = new ArrayList<>();
    private final List<String> shown = new ArrayList<>();

    private LineDiff() {}

    static List<String> of(List<String> before, List<String> after) {
        LineDiff diff = new LineDiff();
        for (LineEdits.Edit edit : LineEdits.between(before, after)) {
            switch (edit.kind()) {
                case REMOVED -> diff.removed.add(edit.line());
                case ADDED -> diff.added.add(edit.line());
                case KEPT -> diff.endChange();
            }
        }
        diff.endChange();
        int hidden = diff.shown.size() - MAX_LINES;
        if (hidden > 1) {
            diff.shown.subList(MAX_LINES, diff.shown.size()).clear();
            diff.shown.add("  ... and " + hidden + " more changed lines");
        }
        return diff.shown;
    }

    /** Pairs old and new lines, so that both sides show when the list is cut. */
    private void endChange() {
        for (int i = 0; i < Math.max(removed.size(), added.size()); i++) {
            int common = i < removed.size() && i < added.size() ? commonStart(removed.get(i), added.get(i)) : 0;
            int from = common < WIDTH - CONTEXT ? 0 : common - CONTEXT;
            if (i < removed.size()) {
                shown.add("  - " + excerpt(removed.get(i), from));
            }
            if (i < added.size()) {
                shown.add("  + " + excerpt(added.get(i), from));
            }
        }
        removed.clear();
        added.clear();
    }

    private static int commonStart(String one, String other) {
        int mismatch = Arrays.mismatch(one.toCharArray(), other.toCharArray());
        return mismatch < 0 ? one.length() : mismatch;
    }

    private static String excerpt(String line, int from) {
        int to = Math.min(line.length(), from + WIDTH);
        String cut = (from > 0 ? "..." : "") + line.substring(from, to) + (to < line.length() ? "..." : "");
        return INVISIBLE
                .matcher(cut)
                .replaceAll(match -> Matcher.quoteReplacement(
                        "\\u%04x".formatted(match.group().codePointAt(0))));
    }
}
