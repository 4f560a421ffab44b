package dev.personaunit.report.internal;

import static dev.personaunit.report.internal.MarkdownParts.joined;
import static dev.personaunit.report.internal.MarkdownParts.tableHead;
import static dev.personaunit.report.internal.MarkdownParts.text;

import dev.personaunit.gate.internal.BeforeAndAfter;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.internal.Reply;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The part of {@code summary.md} that shows the old and new replies of the items that got worse. */
final class RepliesMarkdown {
    private static final int MOST_ITEMS = 25;

    /** The others are folded, so that the gates stay in sight. */
    private static final int MOST_IN_SIGHT = 3;

    private static final int ROOM_FOR_FRAME = 300;
    private static final int LONGEST_MARK = 100;

    private RepliesMarkdown() {}

    /** As many items as fit in this many bytes. Nothing if no approved reply can be shown. */
    static String of(RunReport report, List<SinceApproved> changes, int room) {
        List<String> items = new ArrayList<>();
        int inAll = 0;
        for (int i : inOrder(changes)) {
            MovedItems moved = changes.get(i).moved();
            EvaluationReport<?> evaluation = report.evaluations().get(i);
            inAll += moved.worseInAll();
            if (moved.replies().lack().isEmpty()) {
                moved.worse().stream()
                        .limit(MOST_ITEMS - items.size())
                        .forEach(item -> items.add(heading(item, evaluation, changes.size() > 1)
                                + table(moved.replies().of(item.id(), item.repeat()))));
            }
        }
        if (items.isEmpty()) {
            return "";
        }
        List<String> shown = MarkdownParts.fitting(items, MOST_ITEMS, room - ROOM_FOR_FRAME);
        List<String> folded = shown.subList(Math.min(shown.size(), MOST_IN_SIGHT), shown.size());
        return "### " + Text.count(inAll, "item") + " got worse\n\n"
                + joined(shown.subList(0, shown.size() - folded.size()))
                + (folded.isEmpty()
                        ? ""
                        : "<details><summary>The next " + Text.count(folded.size(), "item") + "</summary>\n\n"
                                + joined(folded) + "</details>\n\n")
                + (shown.size() < inAll ? MarkdownParts.more(inAll - shown.size()) + "\n" : "");
    }

    /** Evaluations whose gates failed come first. */
    private static List<Integer> inOrder(List<SinceApproved> changes) {
        return IntStream.range(0, changes.size())
                .boxed()
                .sorted(Comparator.comparing(i -> !changes.get(i).moved().regressed()))
                .toList();
    }

    private static String heading(MovedItems.Worse item, EvaluationReport<?> evaluation, boolean oneOfSeveral) {
        int repeats = evaluation.result().conditions().repeats();
        String about = "worse in " + item.metric()
                + (oneOfSeveral ? ", " + evaluation.id() : "")
                + (repeats > 1 ? ", repeat " + (item.repeat() + 1) + " of " + repeats : "");
        return strong(item.id()) + " (" + text(about) + ")" + (item.title().isBlank() ? "" : ": " + text(item.title()))
                + "\n\n";
    }

    private static String table(List<BeforeAndAfter.Pair> pairs) {
        return tableHead("Reply", "Approved", "Now")
                + joined(pairs.stream()
                        .map(pair -> "| " + text(pair.label()) + " | " + cell(pair.approved()) + " | "
                                + (pair.differs() ? cell(pair.current()) : "*The same.*") + " |")
                        .toList());
    }

    private static String cell(@Nullable Reply reply) {
        if (reply == null) {
            return "*None.*";
        }
        return (reply.mark().isBlank() ? "" : strong(Text.excerpt(reply.mark(), LONGEST_MARK)) + "<br>")
                + text(reply.text());
    }

    /** A tag, since asterisks beside a user's punctuation may not count as markup. */
    private static String strong(String words) {
        return "<b>" + text(words) + "</b>";
    }
}
