package dev.personaunit.gate.internal;

import dev.personaunit.metric.Outcome;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.ItemResult;
import dev.personaunit.metric.internal.Reply;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Some items' approved replies beside this run's. Replies only explain a verdict, so a fault in their file is a note and
 * never an error.
 *
 * @param items by id; an item's list has the pairs of each of its repeats
 * @param lack why there are no approved replies, with the remedy; empty if nothing is known to be wrong
 */
public record BeforeAndAfter(Map<String, List<Pair>> items, String lack) {
    public static final BeforeAndAfter NONE = new BeforeAndAfter(Map.of(), "");

    /** One reply in both runs. Either run may be without it. */
    public record Pair(
            int repeat,
            String label,
            @Nullable Reply approved,
            @Nullable Reply current) {
        public boolean differs() {
            return !Objects.equals(approved, current);
        }

        public boolean differsInMark() {
            return approved == null || current == null || !approved.mark().equals(current.mark());
        }
    }

    /** Reads the replies of those wanted items that were approved as they read now. Without any, it reads nothing. */
    public static <O extends Outcome> BeforeAndAfter of(
            Pairing<O> pairing, Path approvedFile, List<ItemResult<O>> wanted) {
        ApprovedRun.Entry approved = pairing.approved();
        String checksum = approved.replies();
        if (checksum == null) {
            return lacking("The approved run has no replies, since an earlier release wrote it. To add them, approve a"
                    + " run of the unchanged assistant.");
        }
        ApprovedReplies replies = ApprovedReplies.beside(approvedFile);
        RepliesFile file = replies.fileOf(approved.id());

        if (!Files.exists(file.path())) {
            return unsound(replies.nameOf(approved.id()) + " is missing");
        }
        List<ItemResult<O>> items =
                wanted.stream().filter(item -> approved.has(item.item())).toList();
        if (items.isEmpty()) {
            return NONE;
        }
        BiFunction<ItemResult<O>, O, String> heading =
                (item, outcome) -> RepliesFile.heading(item.id(), outcome.repeat(), approved.repeats());
        Optional<Map<String, List<Reply>>> stored = file.read(
                items.stream()
                        .flatMap(item -> item.outcomes().stream().map(outcome -> heading.apply(item, outcome)))
                        .collect(Collectors.toSet()),
                checksum);
        if (stored.isEmpty()) {
            return unsound(replies.nameOf(approved.id()) + " is damaged or from another run");
        }
        EvaluationResult<O> result = pairing.result();
        Map<String, List<Pair>> pairs = new HashMap<>();
        for (ItemResult<O> item : items) {
            for (O outcome : item.outcomes()) {
                pairs.computeIfAbsent(item.id(), id -> new ArrayList<>())
                        .addAll(paired(
                                outcome.repeat(),
                                stored.get().getOrDefault(heading.apply(item, outcome), List.of()),
                                result.scoring().view().replies(outcome)));
            }
        }
        return new BeforeAndAfter(pairs, "");
    }

    /** The pairs of one repeat of an item. */
    public List<Pair> of(String id, int repeat) {
        return items.getOrDefault(id, List.of()).stream()
                .filter(pair -> pair.repeat() == repeat)
                .toList();
    }

    private static List<Pair> paired(int repeat, List<Reply> approved, List<Reply> current) {
        return Stream.concat(current.stream(), approved.stream())
                .map(Reply::label)
                .distinct()
                .map(label -> new Pair(repeat, label, labelled(approved, label), labelled(current, label)))
                .toList();
    }

    private static @Nullable Reply labelled(List<Reply> replies, String label) {
        return replies.stream()
                .filter(reply -> reply.label().equals(label))
                .findFirst()
                .orElse(null);
    }

    private static BeforeAndAfter unsound(String fault) {
        return lacking("The approved replies cannot be shown: " + fault + ". Restore it from the commit that approved"
                + " the run, or approve a new run and commit that folder too.");
    }

    private static BeforeAndAfter lacking(String lack) {
        return new BeforeAndAfter(Map.of(), lack);
    }
}
