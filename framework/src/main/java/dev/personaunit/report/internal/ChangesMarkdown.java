package dev.personaunit.report.internal;

import static dev.personaunit.report.internal.MarkdownParts.joined;
import static dev.personaunit.report.internal.MarkdownParts.part;
import static dev.personaunit.report.internal.MarkdownParts.row;
import static dev.personaunit.report.internal.MarkdownParts.tableHead;
import static dev.personaunit.report.internal.MarkdownParts.text;

import dev.personaunit.internal.LineEdits;
import dev.personaunit.internal.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The part of {@code summary.md} that says what changed. It has under 11,000 bytes. */
final class ChangesMarkdown {
    private static final int ROOM_FOR_DIFF = 5_000;
    private static final int ROOM_FOR_SETTINGS = 1_500;
    private static final int ROOM_FOR_WORDS = 3_000;
    private static final int MOST_DIFF_LINES = 60;
    private static final int FEW_REMOVED = 3;
    private static final int LONGEST_CHANGED_LINE = 400;
    private static final int LONGEST_KEPT_LINE = 120;
    private static final int LEAD_IN = 80;
    private static final String CUT = "[...]";

    private ChangesMarkdown() {}

    static String of(WhatChanged changed, LocalPaths paths) {
        List<String> settings = changed.settings.stream()
                .map(setting -> row(
                        setting.name(),
                        Objects.requireNonNullElse(setting.approved(), "not set"),
                        Objects.requireNonNullElse(setting.current(), "not set")))
                .toList();
        List<String> words = Stream.concat(changed.findings().stream(), changed.notes.stream())
                .map(line -> "- " + text(paths.shorten(line)))
                .toList();
        return "### What changed\n\n"
                + diff(changed.prompt)
                + part(tableHead("Setting", "Approved", "Now"), settings, "", ROOM_FOR_SETTINGS)
                + part("", words, "", ROOM_FOR_WORDS);
    }

    private static String diff(PromptDiff diff) {
        if (diff.lines().isEmpty()) {
            return "";
        }
        List<String> lines = lines(diff, Integer.MAX_VALUE);
        if (fitting(lines).size() < lines.size()) {
            // Or a rewritten prompt would show only as what it no longer says.
            lines = lines(diff, FEW_REMOVED);
        }
        List<String> shown = fitting(lines);
        return "The prompt has " + diff.extent() + ":\n\n"
                + Markdown.fenced("diff", joined(shown))
                + (shown.size() < lines.size() ? "\nThe rest is in `report.html`.\n" : "")
                + "\n";
    }

    private static List<String> lines(PromptDiff diff, int mostRemovedInARow) {
        List<String> lines = new ArrayList<>();
        int removed = 0;
        for (PromptDiff.Line line : diff.lines()) {
            removed = line.kind() == LineEdits.Kind.REMOVED ? removed + 1 : 0;
            if (line.skipped() > 0) {
                lines.add("@@ " + Text.count(line.skipped(), "unchanged line") + " @@");
            }
            if (removed <= mostRemovedInARow) {
                lines.add(sign(line.kind()) + shortened(line));
            } else if (removed - 1 == mostRemovedInARow) {
                lines.add("@@ more removed lines @@");
            }
        }
        return lines;
    }

    private static List<String> fitting(List<String> lines) {
        return MarkdownParts.fitting(lines, MOST_DIFF_LINES, ROOM_FOR_DIFF);
    }

    private static String sign(LineEdits.Kind kind) {
        return switch (kind) {
            case ADDED -> "+ ";
            case REMOVED -> "- ";
            case KEPT -> "  ";
        };
    }

    /** A long line is cut around the place where it changed. */
    private static String shortened(PromptDiff.Line line) {
        String text = line.text().replace('\n', ' ');
        int length = line.kind() == LineEdits.Kind.KEPT ? LONGEST_KEPT_LINE : LONGEST_CHANGED_LINE;
        int from = text.length() <= length ? 0 : Math.max(0, line.start() - LEAD_IN);
        int to = Math.min(text.length(), from + length);
        return (from > 0 ? CUT : "") + Text.printable(text.substring(from, to)) + (to < text.length() ? CUT : "");
    }
}
