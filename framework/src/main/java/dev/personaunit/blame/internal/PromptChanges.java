package dev.personaunit.blame.internal;

import dev.personaunit.internal.LineEdits;
import dev.personaunit.internal.LineEdits.Edit;
import dev.personaunit.internal.LineEdits.Kind;
import dev.personaunit.llm.internal.endpoint.SystemMessages;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LongestCommonSubsequence;

/** The lines in which a prompt differs from an older one, any of which can be undone. Blank lines are no change. */
public final class PromptChanges {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(?:preferences|facts|user)}}");

    /** The share of the longer line that an edit of it keeps. Unrelated sentences have about 40% in common. */
    private static final double LEAST_KEPT = 0.6;

    /**
     * One line that was added or removed, or both if it was edited or moved.
     *
     * @param was the old line; empty if there was none
     * @param after the index of the new prompt's line that the old one followed, or was edited into; -1 if it came first
     * @param now the new line; empty if there is none
     * @param at the new line's index; -1 if there is none
     */
    record Change(String was, int after, String now, int at) {

        String line() {
            return now.isEmpty() ? was : now;
        }

        /** Whether undoing it swaps one line for another. A user's values can only be put back where they are found. */
        boolean staysInPlace() {
            return !was.isEmpty()
                    && !now.isEmpty()
                    && PLACEHOLDER.matcher(was).find()
                            == PLACEHOLDER.matcher(now).find()
                    && (was.contains(SystemMessages.USER) || after == at);
        }
    }

    private final List<String> prompt;

    /** The new prompt without its blank lines, which is what indexes count. */
    private final List<String> lines;

    private final List<Change> changes = new ArrayList<>();

    /** With no older lines, every line is a change. */
    public PromptChanges(List<String> before, List<String> prompt) {
        this.prompt = prompt;
        this.lines = filled(prompt);
        List<Change> removed = new ArrayList<>();
        List<Change> added = new ArrayList<>();
        int next = 0;
        int lastKept = -1;
        for (Edit edit : LineEdits.between(filled(before), lines)) {
            if (edit.kind() == Kind.REMOVED) {
                removed.add(new Change(edit.line(), lastKept, "", -1));
            } else if (edit.kind() == Kind.ADDED) {
                added.add(new Change("", lastKept, edit.line(), next++));
            } else {
                lastKept = next++;
            }
        }
        // By the kept line before them: where the next of some neighbouring old lines belongs.
        Map<Integer, Integer> anchors = new HashMap<>();
        for (Change old : removed) {
            Optional<Change> edited = added.stream()
                    .max(Comparator.comparingDouble(each -> likeness(old.was(), each.now())))
                    .filter(each -> likeness(old.was(), each.now()) >= LEAST_KEPT);
            edited.ifPresent(added::remove);
            edited.filter(each -> each.after() == old.after()).ifPresent(each -> anchors.put(old.after(), each.at()));
            Change now = edited.orElse(old);
            changes.add(new Change(old.was(), anchors.getOrDefault(old.after(), old.after()), now.now(), now.at()));
        }
        changes.addAll(added);
        changes.removeIf(change -> List.of(SystemMessages.NEXT, SystemMessages.OTHERS)
                        .contains(change.line())
                || (change.was().isEmpty()
                        && placeholders(change.now()).equals(change.now().strip())));
    }

    public int size() {
        return changes.size();
    }

    Set<Integer> all() {
        return IntStream.range(0, size()).boxed().collect(Collectors.toUnmodifiableSet());
    }

    /** Whether the product also sends lines that are no part of this prompt. */
    boolean arePartial() {
        return lines.contains(SystemMessages.OTHERS);
    }

    Change get(int index) {
        return changes.get(index);
    }

    /** Whether a product's prompt, as it was seen again, has any of the new lines. */
    boolean showIn(List<String> seen) {
        List<String> wanted = changes.stream()
                .map(Change::now)
                .filter(line -> !line.isEmpty())
                .toList();
        return !Collections.disjoint(filled(seen), wanted.isEmpty() ? lines : wanted);
    }

    /** The whole prompt without these changes. */
    String without(Set<Integer> undone) {
        return undo(String.join("\n", prompt), undone);
    }

    /** Undoes changes in the prompt, or in a message that a product has made from it. Lines that are not the prompt's stay. */
    String undo(String message, Set<Integer> undone) {
        if (undone.isEmpty()) {
            return message;
        }
        List<String> given = message.lines().toList();
        List<Integer> places = places(given);
        // What stands for each line of the message, after what goes before them all.
        List<List<String>> parts = Stream.concat(
                        Stream.of(List.<String>of()), given.stream().map(List::of))
                .<List<String>>map(ArrayList::new)
                .toList();
        List<Change> chosen = undone.stream().sorted().map(changes::get).toList();
        for (Change change : chosen) {

            for (int i = 0; i < given.size(); i++) {
                if (change.at() >= 0 && places.get(i) == change.at()) {
                    String values = SystemMessages.match(
                                    change.now(), given.get(i).stripTrailing())
                            .orElseThrow();
                    parts.get(i + 1)
                            .set(
                                    0,
                                    change.staysInPlace()
                                            ? change.was().replace(SystemMessages.USER, values)
                                            : leftOf(change, values));
                    parts.get(i + 1).removeIf(String::isEmpty);
                }
            }
        }
        for (Change change : chosen) {
            if (!change.was().isEmpty()
                    && !change.staysInPlace()
                    && !change.was().contains(SystemMessages.USER)) {
                restoredAt(change, places).ifPresent(at -> parts.get(at).add(change.was()));
            }
        }
        return parts.stream().flatMap(List::stream).collect(Collectors.joining("\n"));
    }

    /** The user's part of a line stays. Without it nothing would be personalized, and any benchmark would pass. */
    private static String leftOf(Change change, String values) {
        return PLACEHOLDER
                .matcher(change.now())
                .results()
                .map(MatchResult::group)
                .filter(placeholder -> !change.was().contains(placeholder))
                .map(placeholder -> placeholder.replace(SystemMessages.USER, values))
                .collect(Collectors.joining(" "));
    }

    /** After the line that it followed, or else before the one that followed it. Empty in another of a product's prompts. */
    private Optional<Integer> restoredAt(Change change, List<Integer> places) {
        int previous = change.after() < 0 || lines.get(change.after()).equals(SystemMessages.NEXT)
                ? -1
                : places.lastIndexOf(change.after());
        return previous >= 0
                ? Optional.of(previous + 1)
                : Optional.of(places.indexOf(change.after() + 1)).filter(at -> at >= 0);
    }

    /** For each line of a message, the index of the prompt's line that it is, or -1. A line that recurs is taken in order. */
    private List<Integer> places(List<String> given) {
        List<Integer> places = new ArrayList<>();
        int from = 0;
        for (String written : given) {
            String line = written.stripTrailing();
            int start = from;
            Supplier<IntStream> inTurn =
                    () -> IntStream.range(0, line.isEmpty() ? 0 : lines.size()).map(i -> (start + i) % lines.size());
            int place = IntStream.concat(
                            inTurn.get().filter(i -> lines.get(i).equals(line)),
                            inTurn.get()
                                    .filter(i -> SystemMessages.match(lines.get(i), line)
                                            .isPresent()))
                    .findFirst()
                    .orElse(-1);
            places.add(place);
            from = place < 0 ? from : place + 1;
        }
        return places;
    }

    private static double likeness(String one, String other) {
        if (goesOn(one, other) || goesOn(other, one)) {
            return 0.9;
        }
        return !placeholders(one).isEmpty() && placeholders(one).equals(placeholders(other))
                ? 1
                : (double) new LongestCommonSubsequence().apply(one, other) / Math.max(one.length(), other.length());
    }

    /** Whether a line is another with more words at its end. */
    private static boolean goesOn(String longer, String shorter) {
        String start = shorter.replaceFirst("\\p{Punct}$", "");
        return start.contains(" ") && longer.length() > shorter.length() && longer.startsWith(start);
    }

    private static String placeholders(String line) {
        return PLACEHOLDER.matcher(line).results().map(MatchResult::group).collect(Collectors.joining(" "));
    }

    private static List<String> filled(List<String> lines) {
        return lines.stream()
                .filter(line -> !line.isBlank())
                .map(String::stripTrailing)
                .toList();
    }
}
