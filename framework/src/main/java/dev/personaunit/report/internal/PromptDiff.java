package dev.personaunit.report.internal;

import dev.personaunit.internal.LineEdits;
import dev.personaunit.internal.LineEdits.Edit;
import dev.personaunit.internal.LineEdits.Kind;
import dev.personaunit.internal.Text;
import java.util.ArrayList;
import java.util.List;

/** The lines in which two prompts differ, with a few around them. It has no lines if they are the same. */
record PromptDiff(List<Line> lines) {
    static final PromptDiff NONE = new PromptDiff(List.of());

    private static final int CONTEXT = 2;

    /**
     * One line of either prompt.
     *
     * @param skipped how many unchanged lines are left out before it
     * @param start with {@code end}, the part in which it differs from the line that it replaces or is replaced by; both
     *     are 0 without such a line
     */
    record Line(Kind kind, String text, int skipped, int start, int end) {}

    static PromptDiff between(List<String> approved, List<String> current) {
        List<Edit> edits = removalsFirst(LineEdits.between(approved, current));
        List<Line> lines = new ArrayList<>();
        int skipped = 0;
        for (int i = 0; i < edits.size(); i++) {
            List<Edit> near = edits.subList(Math.max(0, i - CONTEXT), Math.min(edits.size(), i + CONTEXT + 1));
            if (near.stream().allMatch(edit -> edit.kind() == Kind.KEPT)) {
                skipped++;
            } else {
                lines.add(line(edits, i, skipped));
                skipped = 0;
            }
        }
        return new PromptDiff(lines);
    }

    /** As in "2 lines added and 1 removed". */
    String extent() {
        long added = count(Kind.ADDED);
        long removed = count(Kind.REMOVED);
        return added == 0
                ? Text.count(removed, "line") + " removed"
                : Text.count(added, "line") + " added"
                        + (removed == 0 ? "" : " and " + Text.number(removed) + " removed");
    }

    private long count(Kind kind) {
        return lines.stream().filter(line -> line.kind() == kind).count();
    }

    /** The order in which diffs are read. */
    private static List<Edit> removalsFirst(List<Edit> edits) {
        List<Edit> ordered = new ArrayList<>();
        List<Edit> added = new ArrayList<>();
        for (Edit edit : edits) {
            if (edit.kind() == Kind.KEPT) {
                ordered.addAll(added);
                added.clear();
            }
            (edit.kind() == Kind.ADDED ? added : ordered).add(edit);
        }
        ordered.addAll(added);
        return ordered;
    }

    /** A line may be a whole paragraph, in which one changed word would be hard to find. */
    private static Line line(List<Edit> edits, int index, int skipped) {
        Edit edit = edits.get(index);
        String text = edit.line();
        String other = counterpart(edits, index);
        int shorter = Math.min(text.length(), other.length());
        int start = 0;
        while (start < shorter && text.charAt(start) == other.charAt(start)) {
            start++;
        }
        int tail = 0;
        while (start + tail < shorter
                && text.charAt(text.length() - 1 - tail) == other.charAt(other.length() - 1 - tail)) {
            tail++;
        }
        // Lines that share so little are not two versions of one.
        if (2 * (start + tail) <= shorter) {
            return new Line(edit.kind(), text, skipped, 0, 0);
        }
        int end = text.length() - tail;
        return new Line(
                edit.kind(),
                text,
                skipped,
                splitsPair(text, start) ? start - 1 : start,
                splitsPair(text, end) ? end + 1 : end);
    }

    /** The nth removed line of a change goes with its nth added one. Empty if there is none. */
    private static String counterpart(List<Edit> edits, int index) {
        Kind kind = edits.get(index).kind();
        if (kind == Kind.KEPT) {
            return "";
        }
        int first = index;
        while (first > 0 && edits.get(first - 1).kind() != Kind.KEPT) {
            first--;
        }
        int removed = 0;
        while (first + removed < edits.size() && edits.get(first + removed).kind() == Kind.REMOVED) {
            removed++;
        }
        int other = kind == Kind.REMOVED ? index + removed : index - removed;
        boolean inChange = other < edits.size()
                && edits.subList(first, other + 1).stream().noneMatch(edit -> edit.kind() == Kind.KEPT);
        return inChange && edits.get(other).kind() != kind ? edits.get(other).line() : "";
    }

    private static boolean splitsPair(String text, int index) {
        return index > 0 && index < text.length() && Character.isLowSurrogate(text.charAt(index));
    }
}
