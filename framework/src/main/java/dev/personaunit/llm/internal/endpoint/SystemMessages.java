package dev.personaunit.llm.internal.endpoint;

import dev.personaunit.internal.LineEdits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Works out a product's prompt from the system messages that it sends. Those also hold what differs from call to call, such
 * as retrieved text, so the prompt is the lines that recur.
 */
public final class SystemMessages {
    /** Stands in a line for the user's preferences or facts. */
    public static final String USER = "{{user}}";

    /** Parts the prompts of a product that has several. */
    public static final String NEXT = "----- another system message -----";

    /** Ends a prompt from which lines were left out. */
    public static final String OTHERS = "----- and lines that differ from call to call -----";

    private static final double LEAST_SHARE = 0.1;

    /** A shorter preference or fact could be in a line by chance. */
    private static final int SHORTEST_VALUE = 6;

    private final Map<List<String>, Long> counts = new ConcurrentHashMap<>();

    /** The values are the preferences and facts of the users whom the product is serving. */
    void add(String message, List<String> values) {
        counts.merge(
                message.lines()
                        .map(line -> withoutValues(line.stripTrailing(), values))
                        .toList(),
                1L,
                Long::sum);
    }

    /** What the user's values are in a line of a message, if that is this line of a prompt. */
    public static Optional<String> match(String ofPrompt, String line) {
        int hole = ofPrompt.indexOf(USER);
        if (hole < 0 || ofPrompt.equals(line)) {
            return ofPrompt.equals(line) ? Optional.of(USER) : Optional.empty();
        }
        String before = ofPrompt.substring(0, hole);
        String after = ofPrompt.substring(hole + USER.length());
        if (line.equals((before + after).stripTrailing())) {
            return Optional.of("");
        }
        return line.length() > before.length() + after.length() && line.startsWith(before) && line.endsWith(after)
                ? Optional.of(line.substring(before.length(), line.length() - after.length()))
                : Optional.empty();
    }

    /** Empty if the product sent no system message. It does not depend on the order of the calls. */
    public List<String> prompt() {
        Map<String, Long> ofLines = new HashMap<>();
        counts.forEach((lines, count) -> Set.copyOf(lines).forEach(line -> ofLines.merge(line, count, Long::sum)));
        double least = LEAST_SHARE
                * counts.values().stream().mapToLong(Long::longValue).sum();
        Map<List<String>, Long> recurring = new HashMap<>();
        counts.forEach((lines, count) ->
                recurring.merge(kept(lines, line -> ofLines.getOrDefault(line, 0L) >= least), count, Long::sum));

        List<List<String>> prompts = new ArrayList<>();
        recurring.keySet().stream()
                .sorted(Comparator.<List<String>>comparingInt(lines -> -lines.size())
                        .thenComparing(lines -> -lines.stream()
                                .filter(line -> line.contains(USER))
                                .count())
                        .thenComparing(Object::toString))
                .forEach(lines -> merge(lines, prompts));
        List<String> prompt = prompts.stream()
                .flatMap(lines -> Stream.concat(Stream.of(NEXT), lines.stream()))
                .skip(1)
                .toList();
        boolean leftOut = !prompt.isEmpty()
                && ofLines.entrySet().stream()
                        .anyMatch(line ->
                                line.getValue() < least && !line.getKey().isEmpty());
        return leftOut ? Stream.concat(prompt.stream(), Stream.of(OTHERS)).toList() : prompt;
    }

    /** A message that shares half of its lines with a known prompt is that prompt, with a line that only some calls have. */
    private static void merge(List<String> lines, List<List<String>> prompts) {
        List<String> filled = lines.stream().filter(line -> !line.isEmpty()).toList();
        for (int i = 0; i < prompts.size(); i++) {
            List<String> known = prompts.get(i);
            Predicate<String> isKnown = line -> known.stream().anyMatch(own -> covers(own, line));
            if (2 * filled.stream().filter(isKnown).count() >= filled.size()) {
                prompts.set(
                        i,
                        LineEdits.between(known, filled).stream()
                                .filter(edit -> edit.kind() != LineEdits.Kind.ADDED || !isKnown.test(edit.line()))
                                .map(LineEdits.Edit::line)
                                .toList());
                return;
            }
        }
        if (!filled.isEmpty()) {
            prompts.add(lines);
        }
    }

    /** A line without a user's values is no line of its own. */
    private static boolean covers(String known, String line) {
        return known.equals(line) || match(known, line).filter(String::isEmpty).isPresent();
    }

    /** A list of values, or of blank lines, is one line. */
    private static List<String> kept(List<String> lines, Predicate<String> recurs) {
        List<String> kept = new ArrayList<>();
        for (String line : lines) {
            boolean repeats = (line.isEmpty() || line.contains(USER))
                    && line.equals(kept.isEmpty() ? "" : kept.get(kept.size() - 1));
            if (recurs.test(line) && !repeats) {
                kept.add(line);
            }
        }
        return String.join("\n", kept).stripTrailing().lines().toList();
    }

    private static String withoutValues(String line, List<String> values) {
        int start = line.length();
        int end = 0;
        for (String value : values) {
            if (value.length() >= SHORTEST_VALUE && line.contains(value)) {
                start = Math.min(start, line.indexOf(value));
                end = Math.max(end, line.lastIndexOf(value) + value.length());
            }
        }
        return end == 0 ? line : line.substring(0, start) + USER + line.substring(end);
    }
}
