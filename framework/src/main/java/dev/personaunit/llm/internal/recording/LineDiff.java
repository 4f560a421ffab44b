package dev.personaunit.llm.internal.recording;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.diff.CommandVisitor;
import org.apache.commons.text.diff.StringsComparator;

/** The changed lines of two texts, short enough for an error message. */
final class LineDiff implements CommandVisitor<Character> {
    private static final int MAX_LINES = 16;
    private static final int WIDTH = 140;
    private static final int CONTEXT = 40;
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Z}&&[^ ]]|(?<!:) $");

    private final List<String> before;
    private final List<String> after;
    private final List<String> removed = new ArrayList<>();
    private final List<String> added = new ArrayList<>();
    private final List<String> shown = new ArrayList<>();
    private int nextBefore;
    private int nextAfter;

    private LineDiff(List<String> before, List<String> after) {
        this.before = before;
        this.after = after;
    }

    static List<String> of(List<String> before, List<String> after) {
        // Commons Text compares characters, so each distinct line stands as one.
        Map<String, Character> symbols = new HashMap<>();
        LineDiff diff = new LineDiff(before, after);
        new StringsComparator(encode(before, symbols), encode(after, symbols))
                .getScript()
                .visit(diff);
        diff.endChange();
        int hidden = diff.shown.size() - MAX_LINES;
        if (hidden > 1) {
            diff.shown.subList(MAX_LINES, diff.shown.size()).clear();
            diff.shown.add("  ... and " + hidden + " more changed lines");
        }
        return diff.shown;
    }

    @Override
    public void visitDeleteCommand(Character line) {
        removed.add(before.get(nextBefore++));
    }

    @Override
    public void visitInsertCommand(Character line) {
        added.add(after.get(nextAfter++));
    }

    @Override
    public void visitKeepCommand(Character line) {
        endChange();
        nextBefore++;
        nextAfter++;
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

    private static String encode(List<String> lines, Map<String, Character> symbols) {
        StringBuilder encoded = new StringBuilder();
        for (String line : lines) {
            char unused = (char) symbols.size();
            encoded.append(symbols.computeIfAbsent(line, first -> unused));
        }
        return encoded.toString();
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
