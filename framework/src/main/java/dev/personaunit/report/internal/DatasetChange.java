package dev.personaunit.report.internal;

import dev.personaunit.gate.internal.ApprovedRun;
import dev.personaunit.internal.Text;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.Item;
import dev.personaunit.metric.internal.ItemResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How an evaluation's items differ from the approved run's, by their ids.
 *
 * @param addedIsSure false if the approved run does not list the items that it lost to errors
 */
record DatasetChange(
        String approved,
        String current,
        List<String> added,
        List<String> removed,
        List<String> edited,
        boolean addedIsSure) {

    /** Items that did not run count too, so that a partial run removes nothing. */
    static DatasetChange of(EvaluationResult<?> result, ApprovedRun.Entry entry) {
        Map<String, String> contents = new TreeMap<>(entry.contents());
        List<String> added = new ArrayList<>();
        List<String> edited = new ArrayList<>();
        for (ItemResult<?> each : result.items()) {
            Item item = each.item();
            String content = contents.remove(item.id());
            if (content == null) {
                added.add(item.id());
            } else if (!content.equals(item.content())) {
                edited.add(item.id());
            }
        }
        return new DatasetChange(
                entry.dataset(),
                result.key().dataset(),
                added,
                List.copyOf(contents.keySet()),
                edited,
                entry.replies() != null);
    }

    boolean isEmpty() {
        return approved.equals(current) && added.isEmpty() && removed.isEmpty() && edited.isEmpty();
    }

    /** Follows the words "The dataset". */
    String describe() {
        List<String> moves = new ArrayList<>();
        list(moves, added, addedIsSure ? "added" : "added, or in error when approved");
        list(moves, removed, "removed");
        list(moves, edited, "edited");
        return (approved.equals(current) ? current : "was " + approved + " and is now " + current)
                + (moves.isEmpty() ? ", with the same items" : ": " + String.join("; ", moves)) + ".";
    }

    private static void list(List<String> moves, List<String> ids, String how) {
        if (!ids.isEmpty()) {
            moves.add(Text.count(ids.size(), "item") + " " + how + " (" + Text.some(ids) + ")");
        }
    }
}
